package io.praval.internal.amqp;

import java.util.Objects;
import java.util.function.Supplier;

import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.observation.ObservationCollector;
import io.praval.internal.Fields;
import io.praval.internal.handoff.Destinations;
import org.jspecify.annotations.Nullable;

import org.springframework.amqp.rabbit.connection.AbstractConnectionFactory;
import org.springframework.amqp.rabbit.connection.CachingConnectionFactory;
import org.springframework.amqp.rabbit.connection.PublisherCallbackChannelImpl;
import org.springframework.amqp.rabbit.core.RabbitTemplate;
import org.springframework.beans.factory.config.BeanPostProcessor;

/** Fits RabbitMQ connection factories and templates out to send handoffs. */
public final class HandoffPublishers implements BeanPostProcessor {

	private final Supplier<Destinations> destinations;

	public HandoffPublishers(Supplier<Destinations> destinations) {
		this.destinations = destinations;
	}

	@Override
	public Object postProcessBeforeInitialization(Object bean, String name) {
		// A template's connection factory need not be a bean.
		instrument((bean instanceof RabbitTemplate template) ? template.getConnectionFactory() : bean);
		return bean;
	}

	@Override
	public Object postProcessAfterInitialization(Object bean, String name) {
		// A subclass may have final methods, which a proxy would break. A mock has no
		// factory.
		return (bean.getClass() == RabbitTemplate.class && ((RabbitTemplate) bean).getConnectionFactory() != null)
				? UnreachedBroker.watch((RabbitTemplate) bean, this.destinations) : bean;
	}

	private void instrument(@Nullable Object candidate) {
		// A test's mock of a factory has no client.
		if (!(candidate instanceof AbstractConnectionFactory factory) || factory.getRabbitConnectionFactory() == null) {
			return;
		}
		ConnectionFactory client = factory.getRabbitConnectionFactory();
		ObservationCollector own = Fields.get(ConnectionFactory.class, client, "observationCollector");
		client.setObservationCollector(HandoffPublishing
			.around(Objects.requireNonNullElse(own, ObservationCollector.NO_OP), this.destinations));
		if (factory instanceof CachingConnectionFactory caching && hasStockChannels(caching)) {
			caching.setPublisherChannelFactory(ConfirmingChannel::new);
		}
		instrument(factory.getPublisherConnectionFactory());
	}

	private static boolean hasStockChannels(CachingConnectionFactory factory) {
		return PublisherCallbackChannelImpl.factory()
			.getClass()
			.isInstance(Fields.get(CachingConnectionFactory.class, factory, "publisherChannelFactory"));
	}

}
