package io.praval.internal.boundary;

import java.util.Objects;

import io.praval.execution.ExecutionObservation;
import io.praval.internal.telemetry.KeySink;
import io.praval.internal.telemetry.Metrics;
import io.praval.internal.telemetry.TagSet;
import io.praval.observation.PravalKey;
import io.praval.observation.PravalMeter;
import io.praval.observation.PravalObservationDocumentation;
import org.jspecify.annotations.Nullable;

/** The producer, delivery or consumer span of a handoff. */
public final class HandoffBoundary extends Boundary {

	private final Handoff handoff;

	private boolean sent;

	private ExecutionObservation.@Nullable Handoff fact;

	private @Nullable HandoffBoundary delivery;

	private @Nullable String traceparent;

	HandoffBoundary(Boundaries engine, PravalObservationDocumentation kind, Handoff handoff) {
		super(engine, kind, Objects.requireNonNullElse(handoff.target(), "*"));
		this.handoff = handoff;
	}

	public Handoff handoff() {
		return this.handoff;
	}

	/**
	 * Says that this consumer goes under a delivery, which starts and ends as it starts.
	 */
	public void after(HandoffBoundary delivery, @Nullable String traceparent) {
		this.traceparent = traceparent;
		this.delivery = delivery;
		under(delivery);
	}

	@Override
	void prepare() {
		if (this.delivery != null) {
			this.delivery.enter(null, false);
		}
	}

	@Override
	void started() {
		// Only now, or keep-failed would take the trace for finished.
		if (this.delivery != null) {
			this.delivery.end();
		}
		String traceId = span().traceId();
		if (this.traceparent != null && traceId != null && !this.traceparent.contains(traceId)) {
			this.engine.gaps.explain("unreadable_traceparent",
					() -> "A handoff came with a traceparent header that is not valid W3C trace context, so its receiver starts a new trace. Further ones are counted in praval.telemetry.gaps.");
		}
	}

	/**
	 * Makes the sender's fact, as the send call returns. A later failure leaves it as it
	 * is.
	 */
	public void sent() {
		if (this.kind != PravalObservationDocumentation.HANDOFF_PRODUCER) {
			return;
		}
		synchronized (this) {
			if (this.sent) {
				return;
			}
			this.sent = true;
		}
		for (RunBoundary run = this.run; run != null; run = run.outer) {
			run.facts.handoff(this);
		}
	}

	ExecutionObservation.Handoff fact() {
		if (this.fact == null) {
			this.fact = new ExecutionObservation.Handoff(Values.name(this.handoff.id()), this.handoff.source(),
					this.name, this.handoff.id(), this.handoff.channel(), this.ending.factStatus(),
					Values.millis(System.nanoTime() - this.startNanos), errorType());
		}
		return this.fact;
	}

	@Override
	public @Nullable String conversationId() {
		return (this.handoff.conversationId() != null) ? this.handoff.conversationId() : super.conversationId();
	}

	@Override
	Boundary copy() {
		HandoffBoundary copy = new HandoffBoundary(this.engine, this.kind, this.handoff);
		copy.sent = this.sent;
		if (this.delivery != null) {
			copy.under(this.delivery);
		}
		return copy;
	}

	@Override
	String spanName(boolean verbFirst) {
		return switch (this.kind) {
			case HANDOFF_PRODUCER -> verbFirst ? "send-handoff" : "praval.reef.producer";
			case HANDOFF_DELIVERY -> verbFirst ? "deliver-handoff" : "praval.reef.delivery";
			default -> verbFirst ? "receive-handoff" : "praval.reef.consumer";
		};
	}

	@Override
	void writeTags(KeySink tags) {
		tags.put(PravalKey.DESTINATION, this.handoff.channel());
		tags.put(PravalKey.HANDOFF_STATUS, Values.label(status()));
	}

	@Override
	void writeAttributes(KeySink attributes) {
		attributes.put(PravalKey.MESSAGING_SYSTEM, this.handoff.system());
		attributes.put(PravalKey.MESSAGING_OPERATION, switch (this.kind) {
			case HANDOFF_PRODUCER -> "producer";
			case HANDOFF_DELIVERY -> "delivery";
			default -> "consumer";
		});
		attributes.put(PravalKey.MESSAGE_ID, this.handoff.id());
		attributes.put(PravalKey.SPORE_TYPE, this.handoff.type());
		attributes.put(PravalKey.DESTINATION, this.handoff.channel());
		attributes.put(PravalKey.HANDOFF_SOURCE, this.handoff.source());
		attributes.put(PravalKey.HANDOFF_TARGET, this.handoff.target());
	}

	@Override
	void publishFacts() {
		sent();
	}

	@Override
	boolean hasMeters() {
		return this.kind == PravalObservationDocumentation.HANDOFF_PRODUCER;
	}

	@Override
	void measure(TagSet tags, Metrics.Series series) {
		series.add(PravalMeter.HANDOFFS, 1);
		series.time(PravalMeter.HANDOFF_DURATION, this.durationNanos);
	}

}
