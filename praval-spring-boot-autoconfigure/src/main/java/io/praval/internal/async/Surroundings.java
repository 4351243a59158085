package io.praval.internal.async;

import io.micrometer.observation.Observation;
import io.praval.internal.boundary.ActiveBoundary;
import io.praval.internal.boundary.Boundaries;
import io.praval.internal.boundary.Boundary;
import io.praval.internal.telemetry.BoundarySpan;
import org.jspecify.annotations.Nullable;

/**
 * What a thread held before it entered a boundary, to lay over that boundary for a
 * moment.
 */
public record Surroundings(Boundaries engine, @Nullable Boundary boundary, Observation.@Nullable Scope observation,
		BoundarySpan span) {

	public static Surroundings ofThread(Boundaries engine) {
		return new Surroundings(engine, ActiveBoundary.forNewWork(), engine.registry().getCurrentObservationScope(),
				engine.tracing().current());
	}

	/** Closes no scope, since others' scopes may lie on top of ours. */
	public BoundarySpan.Restore reinstate() {
		Overlay overlay = new Overlay(this, ActiveBoundary.ofThread());
		overlay.run();
		return overlay;
	}

	/**
	 * As {@link #reinstate}, for each chunk of a stream: the span and the MDC, which cost
	 * the most, follow only if traced work begins.
	 */
	BoundarySpan.Restore reinstateOnDemand(ActiveBoundary thread) {
		return new Overlay(this, thread);
	}

	private static final class Overlay implements Runnable, BoundarySpan.Restore {

		private final Surroundings outside;

		private final ActiveBoundary thread;

		private final @Nullable Boundary inside;

		private final Observation.@Nullable Scope insideObservation;

		private final Object insideSpan;

		private final @Nullable Runnable earlier;

		private BoundarySpan.@Nullable Restore span;

		Overlay(Surroundings outside, ActiveBoundary thread) {
			this.outside = outside;
			this.thread = thread;
			this.inside = thread.current();
			this.insideObservation = outside.engine.registry().getCurrentObservationScope();
			this.insideSpan = outside.engine.tracing().mark();
			this.earlier = this.thread.setOnDemand(outside.boundary, this);
			outside.engine.registry().setCurrentObservationScope(outside.observation);
		}

		@Override
		public void run() {
			// Not under a boundary or span that someone has made current since.
			if (this.span == null && this.thread.current() == this.outside.boundary
					&& this.outside.engine.tracing().mark() == this.insideSpan) {
				this.span = this.outside.span.makeCurrent();
				this.thread.switchTo(this.outside.boundary);
			}
		}

		@Override
		public void close() {
			if (this.span != null) {
				this.span.close();
			}
			this.outside.engine.registry().setCurrentObservationScope(this.insideObservation);
			this.thread.setOnDemand(this.inside, this.earlier);
			this.thread.switchTo(this.inside);
		}

	}

}
