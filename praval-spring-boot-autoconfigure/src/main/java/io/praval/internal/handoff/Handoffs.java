package io.praval.internal.handoff;

import java.util.Map;
import java.util.Objects;

import io.praval.internal.boundary.ActiveBoundary;
import io.praval.internal.boundary.Boundaries;
import io.praval.internal.boundary.Boundary;
import io.praval.internal.boundary.Handoff;
import io.praval.internal.boundary.HandoffBoundary;
import io.praval.observation.PravalObservationDocumentation;
import org.jspecify.annotations.Nullable;

/** Both ends of a handoff, whatever carries it. */
public final class Handoffs {

	private final Boundaries engine;

	public Handoffs(Boundaries engine) {
		this.engine = engine;
	}

	/** A producer boundary for a message from this thread's run, not yet started. */
	public HandoffBoundary producer(String system, String target, @Nullable String channel) {
		return this.engine.handoff(PravalObservationDocumentation.HANDOFF_PRODUCER,
				Handoff.from(ActiveBoundary.get(), system, target, channel));
	}

	/** Writes the headers of a producer that has started. */
	public static void writeHeaders(HandoffBoundary producer, Map<String, String> headers) {
		producer.use();
		producer.span().inject(headers::put);
		HandoffHeaders.write(producer.handoff(), headers);
	}

	public static HandoffHeaders reader(Map<String, ?> headers) {
		return new HandoffHeaders(headers::get);
	}

	/**
	 * The consumer for a message that the application says it has received. A broker's
	 * listener may have received it already, and no message is received twice.
	 * @return null if this thread is in that message's consumer
	 */
	public @Nullable HandoffBoundary consumer(String system, HandoffHeaders headers) {
		Handoff handoff = headers.handoff(system, null);
		for (Boundary above = ActiveBoundary.peek(); above != null; above = above.parent()) {
			if (above instanceof HandoffBoundary consumer && isListening(consumer)
					&& Objects.equals(consumer.handoff().id(), handoff.id())) {
				return null;
			}
		}
		HandoffBoundary inBatch = Arrivals.takeFromBatch(this.engine, handoff.id());
		return (inBatch != null) ? inBatch : consumer(handoff, headers);
	}

	private static boolean isListening(HandoffBoundary boundary) {
		return boundary.kind() == PravalObservationDocumentation.HANDOFF_CONSUMER && boundary.isOpen()
				&& !boundary.handoff().system().equals(Handoff.API_SYSTEM);
	}

	/** Not yet started. Starting it makes the delivery span. */
	HandoffBoundary consumer(Handoff handoff, HandoffHeaders headers) {
		HandoffBoundary delivery = this.engine.handoff(PravalObservationDocumentation.HANDOFF_DELIVERY, handoff);
		delivery.underRemote(headers::text);
		delivery.startedAt(System.nanoTime() - headers.nanosSinceSent());
		HandoffBoundary consumer = this.engine.handoff(PravalObservationDocumentation.HANDOFF_CONSUMER, handoff);
		consumer.after(delivery, headers.text(HandoffHeaders.TRACEPARENT));
		return consumer;
	}

}
