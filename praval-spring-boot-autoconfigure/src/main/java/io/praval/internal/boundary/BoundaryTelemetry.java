package io.praval.internal.boundary;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;

import io.praval.internal.telemetry.BoundarySpan;
import io.praval.internal.telemetry.Gaps;
import io.praval.internal.telemetry.Metrics;
import io.praval.internal.telemetry.SpanRequest;
import io.praval.internal.telemetry.SpanRequest.Local;
import io.praval.internal.telemetry.TagSet;
import org.jspecify.annotations.Nullable;

/**
 * Opens and closes a boundary's observation, span and meters. Each stage is guarded on
 * its own, because Micrometer does not isolate handlers, and one that throws must cost
 * only its own part.
 */
final class BoundaryTelemetry {

	private BoundaryTelemetry() {
	}

	static void start(Boundary boundary) {
		Boundaries engine = boundary.engine;
		boundary.boundChain();
		Boundary caller = boundary.parent;
		// Read now, since a run that starts a new trace changes it.
		boolean underParent = boundary.placement == Local.UNDER_PARENT;
		boundary.epochOffset = (caller != null) ? caller.epochOffset : epochNanos() - System.nanoTime();
		try {
			boundary.inherit();
			boundary.placed();
			List<BoundaryCustomizer> customizers = engine.extensions().boundaryCustomizers();
			for (int i = 0; i < customizers.size(); i++) {
				customizers.get(i).beforeStart(boundary);
			}
		}
		catch (Throwable ex) {
			engine.gaps.fault("start_failed", ex);
		}
		boundary.sampledAsRun = boundary.parent != null && boundary.parent.sampledAsRun;
		if (boundary.joined) {
			return;
		}
		if (boundary.attempt == 0 && caller != null && caller.run != null) {
			boundary.attempt = caller.run.facts.takeAttempt(boundary);
		}
		BoundaryContext context = new BoundaryContext(boundary);
		boundary.context = context;
		try {
			if (caller != null && underParent && !caller.observation().isNoop()) {
				context.setParentObservation(caller.observation());
			}
			boundary.observation = Conventions.observe(context, engine);
			if (!boundary.observation.isNoop()) {
				startSpan(boundary, caller, context);
				boundary.observation.start();
			}
		}
		catch (Throwable ex) {
			context.useDefaults();
			engine.gaps.fault("handler_failed", ex);
		}
	}

	private static void startSpan(Boundary boundary, @Nullable Boundary caller, BoundaryContext context) {
		boolean inRun = boundary.run != null || boundary.received;
		SpanRequest request = new SpanRequest(context.getDefaultSpanName(),
				Objects.requireNonNullElse(boundary.spanKind, boundary.kind.spanKind()),
				boundary.startNanos + boundary.epochOffset, boundary.placement,
				(caller != null) ? caller.span() : BoundarySpan.NONE, inRun && !boundary.sampledAsRun);
		boundary.sampledAsRun = inRun;
		boundary.span = boundary.engine.tracing.start(request);

	}

	/**
	 * Tells the runs and model requests above that they may have to wait for this
	 * boundary.
	 */
	static void announce(Boundary boundary) {
		for (Boundary above = boundary.parent; above != null; above = above.parent) {
			if (!above.joined && (above instanceof RunBoundary || above instanceof ModelBoundary)) {
				above.await(boundary);
			}
		}
		if (boundary.isClosed()) {
			release(boundary);
		}
	}

	static void close(Boundary boundary) {
		if (boundary.durationNanos == 0) {
			boundary.durationNanos = Math.max(0, System.nanoTime() - boundary.startNanos);
		}
		BoundaryContext context = boundary.context;
		if (context != null) {
			Gaps gaps = boundary.engine.gaps;
			try {
				BoundaryContent.finish(boundary);
				adoptError(boundary, context);
				boundary.publishFacts();
			}
			catch (Throwable ex) {
				gaps.fault("facts_failed", ex);
			}
			stopObservation(boundary, context);
			try {
				measure(boundary, context);
			}
			catch (Throwable ex) {
				gaps.fault("meter_failed", ex);
			}
			try {
				boundary.closed();
			}
			catch (Throwable ex) {
				gaps.fault("record_failed", ex);
			}
			try {
				endSpan(boundary, context);
			}
			catch (Throwable ex) {
				gaps.fault("tracing_failed", ex);
			}
		}
		boundary.unwatch();
		boundary.released();
		release(boundary);
	}

	static void discard(Boundary boundary) {
		try {
			boundary.span.discard();
			// Handlers saw it start, and may hold something until it stops.
			boundary.observation.stop();
		}
		catch (Throwable ex) {
			boundary.engine.gaps.fault("handler_failed", ex);
		}
		boundary.unwatch();
		boundary.released();
		release(boundary);
	}

	private static void release(Boundary boundary) {
		Details details = boundary.detailsIfAny();
		if (boundary.mustBeAwaited() || (details != null && details.future != null)) {
			for (Boundary above = boundary.parent; above != null; above = above.parent) {
				above.descendantClosed(boundary);
			}
		}
	}

	/**
	 * The application can also fail a boundary through Micrometer's current observation.
	 */
	private static void adoptError(Boundary boundary, BoundaryContext context) {
		Throwable error = context.getError();
		if (error != null && boundary.ending == Ending.OK) {
			boundary.ending = Ending.of(error, boundary);
		}
	}

	private static void stopObservation(Boundary boundary, BoundaryContext context) {
		Throwable failure = boundary.ending.failure();
		try {
			if (failure != null && boundary.parent == null) {
				Failures.noteFailureWithin(context);
			}
			if (failure != null && boundary.ending.isFailure() && context.getError() == null) {
				boundary.observation.error(failure);
			}
		}
		catch (Throwable ex) {
			boundary.engine.gaps.fault("handler_failed", ex);
		}
		try {
			if (boundary.observation.isNoop()) {
				context.useDefaults();
			}
			boundary.observation.stop();
		}
		catch (Throwable ex) {
			boundary.engine.gaps.fault("handler_failed", ex);
		}
	}

	private static void measure(Boundary boundary, BoundaryContext context) {
		Metrics metrics = boundary.engine.metrics;
		if (metrics != Metrics.NONE && (boundary.hasMeters() || boundary.detailsIfAny() != null)) {
			TagSet tags = new TagSet();
			context.exportTags(tags);
			if (boundary.hasMeters()) {
				boundary.measure(tags, metrics.series(tags));
			}
			Details details = boundary.detailsIfAny();
			if (details != null) {
				details.countEvents(tags, metrics);
			}
		}
	}

	private static void endSpan(Boundary boundary, BoundaryContext context) {
		try {
			if (boundary.span.isRecording()) {
				boundary.span.attributes(context::exportAttributes);
				ExceptionEvents.report(boundary);
			}
		}
		finally {
			String name = context.getContextualName();
			boundary.span.end((name != null) ? name : context.getDefaultSpanName(), boundary.status(),
					boundary.endEpochNanos());
		}
	}

	private static long epochNanos() {
		return ChronoUnit.NANOS.between(Instant.EPOCH, Instant.now());
	}

}
