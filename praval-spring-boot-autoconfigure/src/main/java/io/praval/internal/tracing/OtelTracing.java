package io.praval.internal.tracing;

import java.util.Arrays;
import java.util.concurrent.TimeUnit;

import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanBuilder;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.api.trace.propagation.W3CTraceContextPropagator;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.propagation.TextMapGetter;
import io.praval.internal.telemetry.BoundarySpan;
import io.praval.internal.telemetry.SpanRequest;
import io.praval.internal.telemetry.SpanRequest.Local;
import io.praval.internal.telemetry.SpanRequest.Remote;
import io.praval.internal.telemetry.Tracing;
import io.praval.observation.PravalObservationDocumentation;
import org.jspecify.annotations.Nullable;

/** Starts spans on the application's OpenTelemetry, each in its right place. */
public final class OtelTracing implements Tracing {

	/** The instrumentation scope of our spans, as in Python Praval. */
	public static final String SCOPE = "praval.runtime";

	private static final SpanKind[] KINDS = Arrays.stream(PravalObservationDocumentation.SpanKind.values())
		.map((kind) -> SpanKind.valueOf(kind.name()))
		.toArray(SpanKind[]::new);

	private final Tracer tracer;

	private final RunSampling sampling;

	public OtelTracing(OpenTelemetry openTelemetry, RunSampling sampling) {
		this.tracer = openTelemetry.getTracer(SCOPE);
		this.sampling = sampling;
	}

	@Override
	public BoundarySpan start(SpanRequest request) {
		Context above = locate(request);
		SpanBuilder builder = this.tracer.spanBuilder(request.name())
			.setSpanKind(KINDS[request.kind().ordinal()])
			.setStartTimestamp(request.startEpochNanos(), TimeUnit.NANOSECONDS);
		if (request.placement() instanceof Remote || request.placement() == Local.NEW_TRACE) {
			SpanContext caller = Span.fromContext(above).getSpanContext();
			above = above.with(Span.getInvalid());
			if (request.placement() instanceof Remote remote) {
				above = W3CTraceContextPropagator.getInstance().extract(above, remote, Headers.INSTANCE);
			}
			if (!caller.getSpanId().equals(Span.fromContext(above).getSpanContext().getSpanId())) {
				builder.addLink(caller);
			}
		}
		if (request.choosesSampling()) {
			Span span = this.sampling.startRun(builder, above, request.placement() instanceof Remote);
			return new OtelBoundarySpan(span, this.sampling.insideRun(above), request.name(), this.sampling);
		}
		return new OtelBoundarySpan(this.sampling.startChild(builder, above), above, request.name(), this.sampling);
	}

	@Override
	public BoundarySpan current() {
		return new Snapshot(Context.current());
	}

	@Override
	public Object mark() {
		return Context.current();
	}

	/**
	 * The thread's span, which may be another library's, unless it is not in the parent's
	 * trace.
	 */
	private static Context locate(SpanRequest request) {
		Context current = Context.current();
		if (request.parent() instanceof OtelBoundarySpan parent && (request.placement() == Local.UNDER_PARENT
				|| !Span.fromContext(current).getSpanContext().getTraceId().equals(parent.traceId()))) {
			return parent.context();
		}
		return current;
	}

	private record Snapshot(Context context) implements BoundarySpan {

		@Override
		@SuppressWarnings("MustBeClosedChecker") // The caller closes it.
		public Restore makeCurrent() {
			return this.context.makeCurrent()::close;
		}

	}

	private enum Headers implements TextMapGetter<Remote> {

		INSTANCE;

		@Override
		public Iterable<String> keys(Remote carrier) {
			return W3CTraceContextPropagator.getInstance().fields();
		}

		@Override
		public @Nullable String get(@Nullable Remote carrier, String key) {
			return (carrier != null) ? carrier.headers().apply(key) : null;
		}

	}

}
