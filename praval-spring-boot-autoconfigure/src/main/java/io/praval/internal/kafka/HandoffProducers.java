package io.praval.internal.kafka;

import java.util.function.Supplier;

import io.praval.internal.handoff.Destinations;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.kafka.core.KafkaTemplate;
import org.springframework.kafka.core.ProducerFactory;
import org.springframework.kafka.core.RoutingKafkaTemplate;

/** Fits Kafka producer factories out to send handoffs. */
public final class HandoffProducers implements BeanPostProcessor {

	private final Supplier<Destinations> destinations;

	public HandoffProducers(Supplier<Destinations> destinations) {
		this.destinations = destinations;
	}

	@Override
	public Object postProcessBeforeInitialization(Object bean, String name) {
		if (bean instanceof ProducerFactory<?, ?> factory) {
			instrument(factory);
		}
		// A template's factory need not be a bean. A routing template has no single one.
		else if (bean instanceof KafkaTemplate<?, ?> template && !(bean instanceof RoutingKafkaTemplate)) {
			instrument(template.getProducerFactory());
		}
		return bean;
	}

	@SuppressWarnings("unchecked")
	private void instrument(@Nullable ProducerFactory<?, ?> factory) {
		// A test's mock of a template has none. A parent context's is fitted out already.
		if (factory != null && factory.getPostProcessors().stream().noneMatch(HandoffSending.class::isInstance)) {
			((ProducerFactory<Object, Object>) factory).addPostProcessor(new HandoffSending(this.destinations));
		}
	}

}
