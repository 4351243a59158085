package io.praval.verification.messaging;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;

import io.praval.Praval;
import io.praval.verification.TestApp;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;

import org.springframework.context.annotation.Bean;
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.kafka.config.TopicBuilder;
import org.springframework.kafka.core.KafkaAdmin;
import org.springframework.kafka.core.KafkaTemplate;
import org.springframework.kafka.listener.DeadLetterPublishingRecoverer;
import org.springframework.kafka.listener.DefaultErrorHandler;
import org.springframework.kafka.listener.RecordInterceptor;
import org.springframework.util.LinkedMultiValueMap;
import org.springframework.util.MultiValueMap;
import org.springframework.util.backoff.FixedBackOff;

/** The parts of a sending and a receiving application that use Spring Kafka. */
final class KafkaApps {

	private KafkaApps() {
	}

	static TestApp start(KafkaBroker broker, List<Class<?>> beans, String... properties) {
		Stream<String> common = Stream.of("spring.kafka.bootstrap-servers=" + broker.address(),
				"spring.kafka.consumer.auto-offset-reset=earliest", "spring.kafka.consumer.fetch-max-wait=50ms",
				"spring.kafka.listener.poll-timeout=200ms", "logging.level.root=error",
				"logging.level.org.springframework.kafka=off");
		return TestApp.start(Stream.concat(beans.stream(), Stream.of(StartedSpans.class)).toList(),
				Stream.concat(common, Stream.of(properties)).toArray(String[]::new));
	}

	static MultiValueMap<String, String> headers(ConsumerRecord<?, ?> record) {
		MultiValueMap<String, String> headers = new LinkedMultiValueMap<>();
		record.headers()
			.forEach((header) -> headers.add(header.key(),
					(header.value() != null) ? new String(header.value(), StandardCharsets.UTF_8) : null));
		return headers;
	}

	static class Sender implements Outbox {

		private final KafkaTemplate<String, String> template;

		Sender(KafkaTemplate<String, String> template) {
			this.template = template;
		}

		@Override
		public void send(String destination, String order, Map<String, ?> headers) {
			ProducerRecord<String, String> record = new ProducerRecord<>(destination, order, order);
			headers.forEach((name, value) -> record.headers()
				.add(name,
						(value instanceof byte[] bytes) ? bytes : value.toString().getBytes(StandardCharsets.UTF_8)));
			this.template.send(record);
		}

	}

	static class Topics {

		@Bean
		KafkaAdmin.NewTopics topics() {
			Stream<NewTopic> ordinary = Stream.of("refunds", Billing.DEAD_LETTERS, "news", "batches")
				.map((name) -> TopicBuilder.name(name).partitions(1).build());
			NewTopic tiny = TopicBuilder.name("tiny").config("max.message.bytes", "100").build();
			return new KafkaAdmin.NewTopics(Stream.concat(ordinary, Stream.of(tiny)).toArray(NewTopic[]::new));
		}

	}

	static class Receiver {

		private final Billing billing;

		private final Praval praval;

		Receiver(Billing billing, Praval praval) {
			this.billing = billing;
			this.praval = praval;
		}

		@KafkaListener(id = "single", topics = { "refunds", Billing.DEAD_LETTERS, "news" })
		void on(ConsumerRecord<String, String> record) {
			this.billing.handle(record.topic(), record.value(), headers(record));
		}

		@KafkaListener(id = "batch", topics = "batches", batch = "true", autoStartup = "false")
		void on(List<ConsumerRecord<String, String>> records) {
			for (ConsumerRecord<String, String> record : records) {
				if (!record.value().startsWith("ignored")) {
					this.praval.receive(headers(record).toSingleValueMap()).run(() -> on(record));
				}
			}
		}

		@Bean
		DefaultErrorHandler threeAttemptsThenDeadLetter(KafkaTemplate<String, String> template) {
			return new DefaultErrorHandler(new DeadLetterPublishingRecoverer(template), new FixedBackOff(0, 2));
		}

	}

	/** The application's own interceptor, which Boot applies to every listener. */
	static class Audit implements RecordInterceptor<Object, Object> {

		final Queue<String> calls = new ConcurrentLinkedQueue<>();

		@Override
		public ConsumerRecord<Object, Object> intercept(ConsumerRecord<Object, Object> record,
				Consumer<Object, Object> consumer) {
			this.calls.add("intercept " + record.value());
			return record;
		}

		@Override
		public void success(ConsumerRecord<Object, Object> record, Consumer<Object, Object> consumer) {
			this.calls.add("success " + record.value());
		}

		@Override
		public void afterRecord(ConsumerRecord<Object, Object> record, Consumer<Object, Object> consumer) {
			this.calls.add("after " + record.value());
		}

	}

}
