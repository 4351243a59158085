package io.praval.internal.springai;

import io.micrometer.observation.Observation;
import io.micrometer.tracing.Tracer;
import io.micrometer.tracing.handler.TracingObservationHandler;
import io.praval.internal.boundary.BoundaryContext;

import org.springframework.core.Ordered;

/**
 * Keeps Spring AI from making a second span for what has a boundary. Boot gives each
 * observation to the first tracing handler that supports it; this one then does nothing.
 */
public final class SpanClaim implements TracingObservationHandler<Observation.Context>, Ordered {

	private final SpringAiObservationHandler handler;

	private final Tracer tracer;

	public SpanClaim(SpringAiObservationHandler handler, Tracer tracer) {
		this.handler = handler;
		this.tracer = tracer;
	}

	/** Asked before every signal, so the answer given at the start must stand. */
	@Override
	public boolean supportsContext(Observation.Context context) {
		return !(context instanceof BoundaryContext) && (Tap.isClaimed(context)
				|| (!context.containsKey(TracingContext.class) && this.handler.willTranslate(context)));
	}

	@Override
	public void onStart(Observation.Context context) {
		this.handler.onStart(context);
		if (!context.containsKey(TracingContext.class)) {
			context.put(Tap.CLAIMED, true);
			// Other handlers require one, even where there is no span to lend.
			getTracingContext(context);
		}
	}

	@Override
	public void onError(Observation.Context context) {
	}

	@Override
	public void onEvent(Observation.Event event, Observation.Context context) {
	}

	@Override
	public void onScopeOpened(Observation.Context context) {
	}

	@Override
	public void onScopeClosed(Observation.Context context) {
	}

	@Override
	public void onScopeReset(Observation.Context context) {
	}

	@Override
	public Tracer getTracer() {
		return this.tracer;
	}

	@Override
	public int getOrder() {
		return HIGHEST_PRECEDENCE;
	}

}
