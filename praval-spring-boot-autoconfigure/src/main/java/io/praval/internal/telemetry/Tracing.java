package io.praval.internal.telemetry;

/** Makes spans. */
public interface Tracing {

	/** For an application without OpenTelemetry. */
	Tracing NONE = (request) -> BoundarySpan.NONE;

	BoundarySpan start(SpanRequest request);

	/** Whatever is current on this thread, good only for making it current again. */
	default BoundarySpan current() {
		return BoundarySpan.NONE;
	}

	/** An object that stays the same until something else is made current. */
	default Object mark() {
		return this;
	}

}
