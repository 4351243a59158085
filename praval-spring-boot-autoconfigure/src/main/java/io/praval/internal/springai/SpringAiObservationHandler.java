package io.praval.internal.springai;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationHandler;
import io.praval.internal.boundary.Boundary;
import io.praval.internal.boundary.BoundaryContext;
import io.praval.internal.telemetry.BoundarySpan;
import org.jspecify.annotations.Nullable;

/**
 * Gives each Spring AI observation inside a run its boundary. It needs no tracer, so
 * records and metrics are the same without one.
 */
public final class SpringAiObservationHandler implements ObservationHandler<Observation.Context> {

	/** The scopes open on each thread, innermost first. */
	private static final ThreadLocal<Deque<BoundarySpan.Restore>> SCOPES = ThreadLocal.withInitial(ArrayDeque::new);

	private final UnreadParts unread = new UnreadParts();

	private final SpringAiAdapter adapter;

	/** Filled as each kind is first seen, so that start-up loads no translator. */
	private final Map<Class<?>, Optional<Translator<?>>> translators = new ConcurrentHashMap<>();

	public SpringAiObservationHandler(SpringAiAdapter adapter) {
		this.adapter = adapter;

	}

	@Override
	public boolean supportsContext(Observation.Context context) {
		return !(context instanceof BoundaryContext) && translatorOf(context) != null;
	}

	/** Whether the observation, about to start, will get a boundary. */
	boolean willTranslate(Observation.Context context) {
		Translator<Observation.Context> translator = translatorOf(context);
		try {
			Boundary parent = (translator != null) ? translator.parentOf(context) : null;
			return parent != null && parent.run() != null;
		}
		catch (RuntimeException | LinkageError ex) {
			this.adapter.fault(ex);
			return false;
		}
	}

	@Override
	public void onStart(Observation.Context context) {
		Translator<Observation.Context> translator = Tap.isClaimed(context) ? null : translatorOf(context);
		if (translator != null) {
			this.adapter.guard(() -> start(translator, context));
		}
	}

	private void start(Translator<Observation.Context> translator, Observation.Context context) {
		Boundary parent = translator.parentOf(context);
		if (parent == null || parent.run() == null) {
			Handover.offer(null);
			translator.outsideRun(context, parent);
			return;
		}
		Tap tap = translator.start(context, parent);
		context.put(Tap.class, tap);
		tap.boundary.span().exposeOn(context);
		if (!tap.blocking) {
			Handover.offer(tap.boundary);
		}
	}

	@Override
	public void onScopeOpened(Observation.Context context) {
		Tap tap = Tap.of(context);
		if (tap != null && !tap.quiet) {
			if (tap.isAboutToWork()) {
				this.adapter.guard(() -> this.unread.skip(context, tap));
			}
			SCOPES.get().push(tap.enter());
		}
	}

	@Override
	public void onScopeClosed(Observation.Context context) {
		Tap tap = Tap.of(context);
		BoundarySpan.Restore scope = (tap != null && !tap.quiet) ? SCOPES.get().poll() : null;
		if (scope != null) {
			scope.close();
		}
	}

	@Override
	public void onError(Observation.Context context) {
		Tap tap = Tap.of(context);
		Throwable error = context.getError();
		if (tap != null && error != null) {
			this.adapter.guard(() -> tap.fail(error));
		}
	}

	@Override
	public void onStop(Observation.Context context) {
		Tap tap = Tap.of(context);
		if (tap != null) {
			this.adapter.guard(tap::stop);
		}
	}

	@SuppressWarnings("unchecked")
	private @Nullable Translator<Observation.Context> translatorOf(Observation.Context context) {
		if (!this.adapter.isOn()) {
			return null;
		}
		Optional<Translator<?>> known = this.translators.get(context.getClass());
		if (known == null) {
			known = find(context.getClass());
			this.translators.put(context.getClass(), known);
		}
		return (Translator<Observation.Context>) known.orElse(null);
	}

	private Optional<Translator<?>> find(Class<?> contextType) {
		try {
			return Translator.all(this.adapter)
				.stream()
				.filter((translator) -> translator.type.isAssignableFrom(contextType))
				.findFirst();
		}
		catch (RuntimeException | LinkageError ex) {
			this.adapter.fault(ex);
			return Optional.empty();
		}
	}

}
