package io.praval.benchmarks.handoff;

import java.lang.reflect.Proxy;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;

import io.micrometer.observation.ObservationRegistry;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.record.TimestampType;

import org.springframework.beans.DirectFieldAccessor;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.annotation.Bean;
import org.springframework.context.event.ContextRefreshedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.kafka.core.DefaultKafkaConsumerFactory;
import org.springframework.kafka.core.DefaultKafkaProducerFactory;
import org.springframework.kafka.core.KafkaTemplate;
import org.springframework.kafka.core.ProducerPostProcessor;
import org.springframework.kafka.listener.ContainerProperties;
import org.springframework.kafka.listener.KafkaMessageListenerContainer;
import org.springframework.kafka.listener.RecordInterceptor;
import org.springframework.kafka.support.micrometer.KafkaListenerObservation;
import org.springframework.kafka.support.micrometer.KafkaListenerObservation.DefaultKafkaListenerObservationConvention;
import org.springframework.kafka.support.micrometer.KafkaRecordReceiverContext;

/** The loop for Spring Kafka. */
@SuppressWarnings({ "NullAway", "unchecked" })
class KafkaLoop implements HandoffBenchmark.Loop {

	private final KafkaTemplate<String, String> template;

	private final Client client;

	private final ObservationRegistry registry;

	private RecordInterceptor<String, String> interceptor;

	KafkaLoop(Client client, ObservationRegistry registry, @Value("${observed}") boolean observed) {
		this.client = client;
		this.registry = observed ? registry : ObservationRegistry.NOOP;
		this.template = new KafkaTemplate<>(client);
		this.template.setObservationRegistry(this.registry);
	}

	@Bean
	static Client client() {
		return new Client();
	}

	@Bean
	static KafkaMessageListenerContainer<String, String> container() {
		KafkaMessageListenerContainer<String, String> container = new KafkaMessageListenerContainer<>(
				new DefaultKafkaConsumerFactory<>(Map.of()), new ContainerProperties(HandoffBenchmark.DESTINATION));
		container.setAutoStartup(false);
		container.setRecordInterceptor((record, consumer) -> record);
		return container;
	}

	@EventListener
	void takeInterceptor(ContextRefreshedEvent event) {
		this.interceptor = (RecordInterceptor<String, String>) new DirectFieldAccessor(
				event.getApplicationContext().getBean("container"))
			.getPropertyValue("recordInterceptor");
	}

	@Override
	public void send() {
		this.template.send(HandoffBenchmark.DESTINATION, "order 1042");
	}

	@Override
	public void receive() {
		ProducerRecord<String, String> sent = this.client.sent.remove();
		ConsumerRecord<String, String> record = new ConsumerRecord<>(sent.topic(), 0, 0, 0, TimestampType.CREATE_TIME,
				0, 0, sent.key(), sent.value(), sent.headers(), Optional.empty());
		KafkaListenerObservation.LISTENER_OBSERVATION
			.observation(null, DefaultKafkaListenerObservationConvention.INSTANCE,
					() -> new KafkaRecordReceiverContext(record, "listener", "client", "group", () -> "cluster"),
					this.registry)
			.observe(() -> {
				this.interceptor.intercept(record, null);
				this.interceptor.success(record, null);
			});
		this.interceptor.afterRecord(record, null);
	}

	/** A factory of producers that acknowledge at once. */
	static class Client extends DefaultKafkaProducerFactory<String, String> {

		private static final RecordMetadata STORED = new RecordMetadata(
				new TopicPartition(HandoffBenchmark.DESTINATION, 0), 0, 0, 0, 0, 0);

		private final Queue<ProducerRecord<String, String>> sent = new ConcurrentLinkedQueue<>();

		Client() {
			super(Map.of());
		}

		@Override
		protected Producer<String, String> createRawProducer(Map<String, Object> settings) {
			Producer<String, String> producer = (Producer<String, String>) Proxy.newProxyInstance(
					getClass().getClassLoader(), new Class<?>[] { Producer.class },
					(proxy, method, arguments) -> switch (method.getName()) {
						case "send" -> store((ProducerRecord<String, String>) arguments[0], (Callback) arguments[1]);
						case "metrics" -> Map.of();
						default -> null;
					});
			for (ProducerPostProcessor<String, String> postProcessor : getPostProcessors()) {
				producer = postProcessor.apply(producer);
			}
			return producer;
		}

		private CompletableFuture<RecordMetadata> store(ProducerRecord<String, String> record, Callback callback) {
			this.sent.add(record);
			callback.onCompletion(STORED, null);
			return CompletableFuture.completedFuture(STORED);
		}

	}

}
