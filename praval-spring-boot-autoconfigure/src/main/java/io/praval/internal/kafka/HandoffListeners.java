package io.praval.internal.kafka;

import java.util.Objects;
import java.util.function.Supplier;

import io.praval.internal.Fields;
import io.praval.internal.handoff.Arrivals;
import io.praval.internal.handoff.BeforeListenersStart;

import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.kafka.config.AbstractKafkaListenerContainerFactory;
import org.springframework.kafka.config.ContainerCustomizer;
import org.springframework.kafka.config.KafkaListenerEndpointRegistry;
import org.springframework.kafka.listener.AbstractMessageListenerContainer;
import org.springframework.kafka.listener.BatchInterceptor;
import org.springframework.kafka.listener.RecordInterceptor;

/**
 * Has every Kafka listener container receive handoffs, by wrapping its interceptors.
 * Advice would hide the listener's type from the container, which then retries and
 * observes differently.
 */
@SuppressWarnings({ "rawtypes", "unchecked" })
public final class HandoffListeners extends BeforeListenersStart {

	private final Supplier<Arrivals> arrivals;

	public HandoffListeners(ListableBeanFactory beans, Supplier<Arrivals> arrivals) {
		super(beans);
		this.arrivals = arrivals;
	}

	@Override
	protected void instrumentContainers() {
		forEachBean(KafkaListenerEndpointRegistry.class,
				(registry) -> registry.getListenerContainers().forEach(this::instrument));
		forEachBean(AbstractMessageListenerContainer.class, this::instrument);
		forEachBean(AbstractKafkaListenerContainerFactory.class, this::instrumentLaterContainers);
	}

	private void instrumentLaterContainers(AbstractKafkaListenerContainerFactory factory) {
		ContainerCustomizer own = Fields.get(AbstractKafkaListenerContainerFactory.class, factory,
				"containerCustomizer");
		factory.setContainerCustomizer((container) -> {
			if (own != null) {
				own.configure(container);
			}
			guard(() -> instrument(container));
		});
	}

	private void instrument(Object candidate) {
		if (!(candidate instanceof AbstractMessageListenerContainer container)) {
			return;
		}
		RecordInterceptor records = Fields.get(AbstractMessageListenerContainer.class, container, "recordInterceptor");
		BatchInterceptor batches = Fields.get(AbstractMessageListenerContainer.class, container, "batchInterceptor");
		if (!(records instanceof HandoffInterceptor)) {
			container.setRecordInterceptor(new HandoffRecordInterceptor<>(this.arrivals,
					Objects.requireNonNullElse(records, (record, consumer) -> record)));
			container.setBatchInterceptor(new HandoffBatchInterceptor<>(this.arrivals,
					Objects.requireNonNullElse(batches, (batch, consumer) -> batch)));
		}
	}

}
