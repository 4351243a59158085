package io.praval.autoconfigure;

import java.util.List;
import java.util.Queue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Supplier;

import io.praval.RunCustomizer;
import io.praval.execution.ExecutionObservation;
import io.praval.execution.ObservationRecorder;
import io.praval.internal.boundary.BoundaryCustomizer;
import io.praval.internal.boundary.Extensions;
import io.praval.internal.telemetry.Gaps;
import io.praval.observation.PravalObservationConvention;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.factory.DisposableBean;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.context.ApplicationContext;

/**
 * Looks up the beans that take part in boundaries. A run can end while a recorder is
 * still being made, so its record is held until all of them are there.
 */
final class ExtensionBeans implements SmartInitializingSingleton, DisposableBean {

	private static final int MAX_HELD = 1000;

	private final Queue<ExecutionObservation> held = new LinkedBlockingQueue<>(MAX_HELD);

	private final Supplier<@Nullable Extensions> complete;

	private final Supplier<Extensions> meanwhile;

	private final Gaps gaps;

	private volatile boolean destroyed;

	ExtensionBeans(ApplicationContext context, Gaps gaps) {
		List<ObservationRecorder> holder = List.of(this::hold);
		this.complete = Deferred.orNull(() -> lookUp(context, all(context, ObservationRecorder.class)));
		this.meanwhile = new Deferred<>(() -> lookUp(context, holder),
				new Extensions(holder, List.of(), List.of(), List.of()));
		this.gaps = gaps;
	}

	Extensions get() {
		Extensions extensions = this.complete.get();
		if (extensions == null) {
			return this.meanwhile.get();
		}
		for (ExecutionObservation record = this.held.poll(); record != null; record = this.held.poll()) {
			extensions.record(record, this.gaps);
		}
		return extensions;
	}

	@Override
	public void afterSingletonsInstantiated() {
		// Asked only if needed, since the look-up would create lazy beans.
		if (!this.held.isEmpty()) {
			get();
		}
	}

	@Override
	public void destroy() {
		afterSingletonsInstantiated();
		this.destroyed = true;
		while (this.held.poll() != null) {
			drop();
		}
	}

	private void hold(ExecutionObservation record) {
		if (this.destroyed || !this.held.offer(record)) {
			drop();
		}
	}

	private void drop() {
		this.gaps.explain("record_dropped",
				() -> "A run's record was dropped, because the recorder beans could not be had. " + MAX_HELD
						+ " records are held while they are being created.");
	}

	private static Extensions lookUp(ApplicationContext context, List<ObservationRecorder> recorders) {
		return new Extensions(recorders, all(context, RunCustomizer.class), all(context, BoundaryCustomizer.class),
				all(context, PravalObservationConvention.class));
	}

	private static <T> List<T> all(ApplicationContext context, Class<T> type) {
		return context.getBeanProvider(type).orderedStream().toList();
	}

}
