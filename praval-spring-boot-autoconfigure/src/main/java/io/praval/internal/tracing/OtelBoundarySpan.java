package io.praval.internal.tracing;

import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

import io.micrometer.observation.Observation;
import io.micrometer.tracing.handler.TracingObservationHandler.TracingContext;
import io.micrometer.tracing.otel.bridge.OtelCurrentTraceContext;
import io.micrometer.tracing.otel.bridge.OtelSpan;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.api.trace.propagation.W3CTraceContextPropagator;
import io.opentelemetry.context.Context;
import io.praval.execution.ExecutionObservation.Status;
import io.praval.internal.telemetry.BoundarySpan;
import io.praval.internal.telemetry.KeySink;
import org.jspecify.annotations.Nullable;

/** A boundary's OpenTelemetry span. */
final class OtelBoundarySpan extends TypedAttributes implements BoundarySpan {

	private static final OtelCurrentTraceContext CURRENT = new OtelCurrentTraceContext();

	private final Span span;

	private final Context above;

	private final OtelSpan bridged;

	private final String startName;

	private final RunSampling sampling;

	OtelBoundarySpan(Span span, Context above, String startName, RunSampling sampling) {
		this.span = span;
		this.above = above;
		this.bridged = new OtelSpan(span, above);
		this.startName = startName;
		this.sampling = sampling;
	}

	Context context() {
		return this.above.with(this.span);
	}

	@Override
	public boolean isRecording() {
		return this.span.isRecording();
	}

	@Override
	public @Nullable String traceId() {
		return this.span.getSpanContext().isValid() ? this.span.getSpanContext().getTraceId() : null;
	}

	@Override
	public @Nullable String spanId() {
		return this.span.getSpanContext().isValid() ? this.span.getSpanContext().getSpanId() : null;
	}

	@Override
	public Restore makeCurrent() {
		// Through Micrometer's bridge, which keeps its own idea of the current span in
		// the context.
		return CURRENT.newScope(this.bridged.context())::close;
	}

	@Override
	public void exposeOn(Observation.Context context) {
		context.put(TracingContext.class, new Exposed(this.bridged));
	}

	@Override
	public void withdrawFrom(Observation.Context context) {
		if (context.get(TracingContext.class) instanceof Exposed tracing) {
			tracing.setSpan(null);
		}
	}

	@Override
	public boolean isExposedAs(Object key) {
		return key == TracingContext.class;
	}

	@Override
	public void inject(BiConsumer<String, String> headers) {
		W3CTraceContextPropagator.getInstance()
			.inject(Context.root().with(this.span), headers, (carrier, key, value) -> headers.accept(key, value));
	}

	@Override
	public void attributes(Consumer<KeySink> source) {
		source.accept(this);
	}

	@Override
	<T> void set(AttributeKey<T> key, T value) {
		this.span.setAttribute(key, value);
	}

	@Override
	public void event(String name, Consumer<KeySink> attributes) {
		if (this.span.isRecording()) {
			this.span.addEvent(name, TypedAttributes.collect(attributes));
		}
	}

	@Override
	public void event(String name, long epochNanos, Consumer<KeySink> attributes) {
		this.span.addEvent(name, TypedAttributes.collect(attributes), epochNanos, TimeUnit.NANOSECONDS);
	}

	@Override
	public void end(String name, Status status, long endEpochNanos) {
		if (!name.equals(this.startName)) {
			this.span.updateName(name);
		}
		if (status != Status.CANCELLED) {
			this.span.setStatus((status == Status.OK) ? StatusCode.OK : StatusCode.ERROR);
		}
		this.span.end(endEpochNanos, TimeUnit.NANOSECONDS);
	}

	@Override
	public void discard() {
		this.sampling.forget(this.span);
	}

	/** Whether the entry holds a span of ours, whoever made its observation. */
	static boolean isIn(TracingContext tracing) {
		// A handler may have made a child of ours, and put that in its place.
		return tracing instanceof Exposed exposed && exposed.getSpan() == exposed.ours;
	}

	private static final class Exposed extends TracingContext {

		private final OtelSpan ours;

		Exposed(OtelSpan ours) {
			this.ours = ours;
			setSpan(ours);
		}

	}

}
