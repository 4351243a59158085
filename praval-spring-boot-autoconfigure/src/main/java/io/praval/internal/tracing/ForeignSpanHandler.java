package io.praval.internal.tracing;

import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationHandler;
import io.micrometer.tracing.Span;
import io.micrometer.tracing.handler.TracingObservationHandler.TracingContext;
import io.micrometer.tracing.otel.bridge.OtelSpan;
import io.opentelemetry.api.trace.StatusCode;
import io.praval.internal.boundary.ActiveBoundary;
import io.praval.internal.boundary.Boundary;
import io.praval.internal.boundary.BoundaryContext;
import io.praval.internal.boundary.ExceptionEvents;
import io.praval.internal.boundary.Failures;
import org.jspecify.annotations.Nullable;

/**
 * Looks after other libraries' Micrometer spans: inside a run they get its id and agent,
 * and inside or around one they lose the message of its exceptions.
 */
public final class ForeignSpanHandler implements ObservationHandler<Observation.Context> {

	@Override
	public boolean supportsContext(Observation.Context context) {
		return !(context instanceof BoundaryContext);
	}

	@Override
	public void onStart(Observation.Context context) {
		TracingContext tracing = context.get(TracingContext.class);
		if (tracing != null && !OtelBoundarySpan.isIn(tracing) && tracing.getSpan() instanceof OtelSpan span
				&& !span.isNoop()) {
			Boundary nearest = BoundaryContext.nearest(context);
			Boundary active = ActiveBoundary.peek();
			// A joined run has no observation, so only the thread knows who acts.
			Boundary boundary = (nearest == null || (active != null && active.isWithin(nearest))) ? active : nearest;
			if (boundary != null) {
				RunStamp.apply(boundary, OtelSpan.toOtel(span));
			}
			tracing.setSpan(new DiscreetSpan(span, context, boundary));
		}
	}

	/**
	 * The stock handler tells the span of an error at once, so the span itself must
	 * decline.
	 */
	private static final class DiscreetSpan extends OtelSpan {

		private final Observation.Context context;

		private final @Nullable Boundary boundary;

		DiscreetSpan(OtelSpan span, Observation.Context context, @Nullable Boundary boundary) {
			super(span.context());
			this.context = context;
			this.boundary = boundary;
		}

		@Override
		public Span error(Throwable failure) {
			if (this.boundary == null && !Failures.hadFailureWithin(this.context)
					&& !Failures.hasPassedThrough(failure)) {
				return super.error(failure);
			}
			OtelSpan.toOtel(this)
				.addEvent(ExceptionEvents.NAME,
						TypedAttributes.collect((event) -> ExceptionEvents.describe(failure, this.boundary, event)))
				.setStatus(StatusCode.ERROR);
			return this;
		}

	}

}
