package io.praval.internal.telemetry;

import java.util.function.BiConsumer;
import java.util.function.Consumer;

import io.micrometer.observation.Observation;
import io.praval.execution.ExecutionObservation.Status;
import org.jspecify.annotations.Nullable;

/** A started span. The defaults are those of no span at all. */
public interface BoundarySpan {

	BoundarySpan NONE = new BoundarySpan() {
	};

	default boolean isRecording() {
		return false;
	}

	default @Nullable String traceId() {
		return null;
	}

	default @Nullable String spanId() {
		return null;
	}

	/** Makes it the thread's current span until the result is closed. */
	default Restore makeCurrent() {
		return Restore.NOTHING;
	}

	/** Lets Micrometer's handlers find the span, and parent others under it. */
	default void exposeOn(Observation.Context context) {
	}

	/** Undoes {@link #exposeOn}, but leaves the entry that handlers require. */
	default void withdrawFrom(Observation.Context context) {
	}

	/** Whether {@link #exposeOn} puts an entry under this key. */
	default boolean isExposedAs(Object key) {
		return false;
	}

	/** Writes the W3C trace context, and no baggage. */
	default void inject(BiConsumer<String, String> headers) {
	}

	default void attributes(Consumer<KeySink> source) {
	}

	default void event(String name, Consumer<KeySink> attributes) {
	}

	/** An event at a given time, such as that of an end that lies a moment back. */
	default void event(String name, long epochNanos, Consumer<KeySink> attributes) {
	}

	default void end(String name, Status status, long endEpochNanos) {
	}

	/** Forgets a span that stands for no work, so that it is never exported. */
	default void discard() {
	}

	/** Puts a thread back as it was. */
	interface Restore extends AutoCloseable {

		Restore NOTHING = () -> {
		};

		@Override
		void close();

	}

}
