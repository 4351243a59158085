package io.praval.internal.amqp;

import java.util.function.Supplier;

import io.micrometer.observation.Observation;
import io.praval.internal.handoff.Destinations;
import io.praval.internal.handoff.HandoffHeaders;
import io.praval.internal.handoff.Handoffs;
import io.praval.internal.handoff.Propagation;
import io.praval.internal.handoff.SpringSpanHandler;
import org.jspecify.annotations.Nullable;

import org.springframework.amqp.core.Message;
import org.springframework.amqp.rabbit.support.micrometer.RabbitMessageReceiverContext;
import org.springframework.amqp.rabbit.support.micrometer.RabbitMessageSenderContext;

/** Keeps Spring AMQP's observations from doubling a handoff's spans. */
public final class RabbitSpanHandler extends SpringSpanHandler {

	public RabbitSpanHandler(Supplier<Destinations> destinations, Supplier<Propagation> propagation) {
		super(destinations, propagation);
	}

	@Override
	protected @Nullable Observed message(Observation.Context context) {
		if (context instanceof RabbitMessageSenderContext sent && sent.getCarrier() != null) {
			return new Observed(Routes.destination(sent.getExchange(), sent.getRoutingKey()),
					headers(sent.getCarrier()));
		}
		return (context instanceof RabbitMessageReceiverContext received)
				? new Observed(null, headers(received.getCarrier())) : null;
	}

	private static HandoffHeaders headers(Message message) {
		return Handoffs.reader(message.getMessageProperties().getHeaders());
	}

}
