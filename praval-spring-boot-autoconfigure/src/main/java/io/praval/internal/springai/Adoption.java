package io.praval.internal.springai;

import java.util.Collection;
import java.util.Map;
import java.util.function.Supplier;

import io.micrometer.observation.ObservationRegistry;
import io.praval.internal.Fields;
import reactor.core.scheduler.Scheduler;

import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.model.Model;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.tool.execution.ToolExecutionExceptionProcessor;
import org.springframework.core.NativeDetector;
import org.springframework.util.ReflectionUtils;
import org.springframework.util.function.SingletonSupplier;

/**
 * Lets the adapter see into Spring AI's objects, however they were built. Their classes
 * are final or injected by name, so a proxy will not do: their fields are replaced, by
 * values that behave the same. Doing it again changes nothing.
 */
final class Adoption {

	/** The static field in which a model keeps its default manager. */
	static final String SHARED_MANAGER = "DEFAULT_TOOL_CALLING_MANAGER";

	/** Above any real nesting, and the end of a cycle. */
	private static final int MAX_DEPTH = 6;

	private final SpringAiAdapter adapter;

	/**
	 * For objects built without a registry. It has only our handler, so they still give
	 * no meters, and nothing at all outside a run.
	 */
	private final Supplier<ObservationRegistry> registry;

	Adoption(SpringAiAdapter adapter) {
		this.adapter = adapter;
		this.registry = SingletonSupplier.of(() -> {
			ObservationRegistry own = ObservationRegistry.create();
			own.observationConfig().observationHandler(new SpringAiObservationHandler(adapter));
			return own;
		});
	}

	/** Adopts the object if it is Spring AI's, and whatever of Spring AI's it holds. */
	void adopt(Object object) {
		this.adapter.guard(() -> adopt(object, 0));
	}

	private void adopt(Object object, int depth) {
		Object owner = Slots.targetOf(object);
		for (Slots.Slot slot : Slots.in(owner.getClass())) {
			Object value = ReflectionUtils.getField(slot.field(), owner);
			if (value == null) {
				continue;
			}
			Object replacement = slot.replaceable() ? replacement(owner, slot, value) : value;
			if (replacement != value) {
				ReflectionUtils.setField(slot.field(), owner, replacement);
			}
			if (slot.holdsParts() && depth < MAX_DEPTH) {
				adoptAll(replacement, depth + 1);
			}
		}
	}

	private void adoptAll(Object value, int depth) {
		// Only the JDK's collections: another kind may load what it is asked for.
		boolean plain = value.getClass().getName().startsWith("java.util.");
		Object parts = (plain && value instanceof Map<?, ?> map) ? map.values() : value;
		for (Object part : (plain && parts instanceof Collection<?> all) ? all.toArray() : new Object[] { parts }) {
			if (part != null) {
				adopt(part, depth);
			}
		}
	}

	private Object replacement(Object owner, Slots.Slot slot, Object value) {
		if (slot.field().getType() == ObservationRegistry.class) {
			return (value == ObservationRegistry.NOOP) ? this.registry.get() : value;
		}
		if (slot.field().getType().getName().equals(Slots.STORE)) {
			return ConversationStore.around(value);
		}
		if (value instanceof WatchedManager || value instanceof WatchedProcessor || value instanceof WatchedMemory
				|| value instanceof CarryingScheduler) {
			return value;
		}
		if (value instanceof ToolCallingManager manager) {
			// The default one is shared by the whole JVM, so an equal one takes its
			// place.
			boolean shared = manager == Fields.find(owner, SHARED_MANAGER, Object.class);
			return new WatchedManager(shared ? ToolCallingManager.builder().build() : manager, this.adapter);
		}
		if (value instanceof ToolExecutionExceptionProcessor processor) {
			return new WatchedProcessor(processor);
		}
		if (value instanceof ChatMemory memory) {
			return new WatchedMemory(memory);
		}
		if (value instanceof Scheduler scheduler) {
			return new CarryingScheduler(scheduler, owner instanceof Model);
		}
		// These are proxies, which a native image cannot make.
		return NativeDetector.inNativeImage() ? value : this.adapter.version.watch(value, this.adapter);
	}

}
