package io.praval.verification.messaging;

import java.io.IOException;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;

import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationHandler;
import io.micrometer.tracing.BaggageInScope;
import io.micrometer.tracing.Tracer;
import io.praval.Praval;
import io.praval.PravalAgent;
import io.praval.observation.PravalObservationContext;
import io.praval.verification.TestApp;
import io.praval.verification.WireSpan;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import org.springframework.context.annotation.Bean;
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.kafka.config.ConcurrentKafkaListenerContainerFactory;
import org.springframework.kafka.config.KafkaListenerEndpointRegistry;
import org.springframework.kafka.core.ConsumerFactory;
import org.springframework.kafka.core.DefaultKafkaProducerFactory;
import org.springframework.kafka.core.KafkaTemplate;
import org.springframework.kafka.core.ProducerFactory;
import org.springframework.kafka.listener.BatchListenerFailedException;
import org.springframework.kafka.listener.ConcurrentMessageListenerContainer;
import org.springframework.kafka.listener.ContainerProperties;
import org.springframework.kafka.listener.DefaultErrorHandler;
import org.springframework.kafka.listener.KafkaMessageListenerContainer;
import org.springframework.kafka.listener.MessageListener;
import org.springframework.kafka.retrytopic.RetryTopicConfiguration;
import org.springframework.kafka.retrytopic.RetryTopicConfigurationBuilder;
import org.springframework.kafka.support.micrometer.KafkaRecordReceiverContext;
import org.springframework.kafka.support.serializer.DeserializationException;
import org.springframework.kafka.transaction.KafkaTransactionManager;
import org.springframework.messaging.Message;
import org.springframework.scheduling.TaskScheduler;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;
import org.springframework.util.backoff.FixedBackOff;

import static io.praval.verification.messaging.Spans.CONSUMER;
import static io.praval.verification.messaging.Spans.DELIVERY;
import static io.praval.verification.messaging.Spans.PRODUCER;
import static io.praval.verification.messaging.Spans.RUN;
import static org.assertj.core.api.Assertions.assertThat;

/** The other ways to listen to Kafka, with Spring's listener observation on. */
class KafkaListenerStylesTests {

	private static KafkaBroker broker;

	private static TestApp desk;

	private static TestApp billing;

	@BeforeAll
	static void start() throws IOException {
		broker = new KafkaBroker();
		desk = KafkaApps.start(broker, List.of(KafkaApps.Sender.class), "praval.handoff.destinations[0]=refunds.*");
		billing = KafkaApps.start(broker,
				List.of(Billing.class, Listeners.class, AnnotatedListener.class, Containers.class, Lifecycles.class),
				"spring.kafka.listener.observation-enabled=true", "spring.kafka.template.observation-enabled=true");
	}

	@AfterAll
	static void stop() throws IOException {
		desk.close();
		billing.close();
		broker.close();
	}

	@AfterEach
	void forgetSpans() {
		StartedSpans.drain(desk);
		StartedSpans.drain(billing);
	}

	@Test
	void aListenerInATransactionLeavesItsThreadClean() {
		send("refunds.transacted", "in-transaction");
		assertRunContinuesTheHandoff();
		desk.bean(Outbox.class).send("refunds.transacted", "unrelated");
		List<WireSpan> runs = Spans.await(billing, RUN, 2);
		assertThat(runs.get(1).traceId()).isNotEqualTo(runs.get(0).traceId());
		assertThat(runs.get(1).attributes()).doesNotContainKey("gen_ai.conversation.id");
	}

	@Test
	void workThatAListenerPassesToAPoolIsUnderItsConsumer() {
		send("refunds.pooled", "pooled");
		assertRunContinuesTheHandoff();
	}

	@Test
	void aListenerThatAlsoCallsReceiveHasOneConsumerSpan() {
		send("refunds.explicit", "explicit");
		assertRunContinuesTheHandoff();
		// Spring stops the current observation after a listener, which must be its own.
		TestApp.await(() -> assertThat(billing.bean(Lifecycles.class).open).isEmpty());
		assertThat(billing.bean(Lifecycles.class).stoppedTwice).isEmpty();
	}

	@Test
	void anAnnotatedListenerMethodIsTheReceivingRun() {
		send("refunds.annotated", "annotated");
		assertRunContinuesTheHandoff();
	}

	@Test
	void aContainerBeanReceivesHandoffs() {
		send("refunds.bean", "to-bean");
		assertRunContinuesTheHandoff();
	}

	@Test
	void aContainerMadeLaterReceivesHandoffsAndKeepsTheApplicationsCustomizer() {
		ConcurrentKafkaListenerContainerFactory<?, ?> factory = billing.context()
			.getBean("customized", ConcurrentKafkaListenerContainerFactory.class);
		ConcurrentMessageListenerContainer<?, ?> container = factory.createContainer("refunds.later");
		assertThat(container.getGroupId()).isEqualTo("from-customizer");
		container.setupMessageListener(billing.bean(Listeners.class).plain());
		send("refunds.later", "later");
		container.start();
		assertRunContinuesTheHandoff();
		container.stop();
	}

	@Test
	void aRetryTopicsWaitIsNoFailureAndEveryAttemptLeadsToTheProducer() {
		send("refunds.retried", "flaky");
		TestApp.await(() -> assertThat(billing.spans(CONSUMER)).extracting(WireSpan::status).contains("OK"));
		assertThat(billing.spans(CONSUMER)).extracting(WireSpan::status)
			.contains("UNSET")
			.filteredOn((status) -> !status.equals("UNSET"))
			.containsExactly("ERROR", "ERROR", "OK");
		assertThat(billing.spans(DELIVERY))
			.allSatisfy((delivery) -> Spans.parent(delivery, List.of(desk.span(PRODUCER))));
	}

	@Test
	void aRecordThatCannotBeDeserializedIsAFailedConsumer() {
		send("refunds.numbers", "not an integer");
		WireSpan consumer = billing.span(CONSUMER);
		assertThat(consumer.get("error.type")).isEqualTo(DeserializationException.class.getName());
		assertThat(consumer.traceId()).isEqualTo(desk.span(PRODUCER).traceId());
	}

	@ParameterizedTest
	@ValueSource(strings = { "blaming", "blaming-deeply" })
	void aBatchThatBlamesOneRecordFailsOnlyThatConsumer(String listener) {
		List.of("before", "blamed", "after").forEach((order) -> send("refunds." + listener, order));
		Spans.await(desk, PRODUCER, 3);
		billing.bean(KafkaListenerEndpointRegistry.class).getListenerContainer(listener).start();
		assertThat(Spans.await(billing, CONSUMER, 4))
			.extracting((span) -> span.get("gen_ai.conversation.id") + " " + span.status())
			.containsExactly("before OK", "blamed ERROR", "after UNSET", "after OK");
	}

	@Test
	void aBatchWorkedThroughOnOtherThreadsHasOneConsumerForEachRecord() {
		List.of("left", "doomed", "right").forEach((order) -> send("refunds.parallel", order));
		Spans.await(desk, PRODUCER, 3);
		billing.bean(KafkaListenerEndpointRegistry.class).getListenerContainer("parallel").start();
		Spans.await(billing, RUN, 3);
		billing.bean(KafkaListenerEndpointRegistry.class).getListenerContainer("parallel").stop();
		assertThat(billing.spans(CONSUMER))
			.extracting((span) -> span.get("gen_ai.conversation.id") + " " + span.status())
			.containsExactlyInAnyOrder("left OK", "doomed ERROR", "right OK");
	}

	@Test
	void theReceiverFollowsASenderThatIsNotSampledAndStillKnowsTheConversation() {
		try (TestApp unsampled = KafkaApps.start(broker, List.of(KafkaApps.Sender.class),
				"praval.handoff.destinations=refunds.bean", "praval.sampling.probability=0")) {
			unsampled.bean(Praval.class)
				.agent("support")
				.conversationId("quiet")
				.run(() -> unsampled.bean(Outbox.class).send("refunds.bean", "quiet"));
			assertThat(billing.awaitRecords(1).get(0).conversationId()).isEqualTo("quiet");
			assertThat(billing.spans()).isEmpty();
		}
	}

	@Test
	void springsMessageHeadersServeReceiveAsTheyAre() {
		List.of("one", "two").forEach((order) -> send("refunds.messages", order));
		Spans.await(desk, PRODUCER, 2);
		billing.bean(KafkaListenerEndpointRegistry.class).getListenerContainer("messages").start();
		assertThat(Spans.await(billing, CONSUMER, 2)).extracting((span) -> span.get("messaging.system"))
			.containsOnly("kafka");
		assertThat(billing.spans(RUN)).extracting((run) -> run.get("gen_ai.conversation.id"))
			.containsExactly("one", "two");
	}

	@Test
	void theApplicationsOtherTraceFormatAndBaggageFieldsAreSentToo() {
		try (TestApp b3 = KafkaApps.start(broker, List.of(KafkaApps.Sender.class),
				"praval.handoff.destinations=refunds.bean", "management.tracing.propagation.produce=b3",
				"management.tracing.baggage.remote-fields=tenant")) {
			b3.bean(Praval.class).agent("support").run(() -> {
				try (BaggageInScope scope = b3.bean(Tracer.class).createBaggageInScope("tenant", "acme")) {
					b3.bean(Outbox.class).send("refunds.bean", "in-b3");
				}
			});
			WireSpan producer = b3.span(PRODUCER);
			assertThat(billing.span(CONSUMER).traceId()).isEqualTo(producer.traceId());
			assertThat(billing.bean(Billing.class).arrivals("in-b3").get(0).headers().toSingleValueMap())
				.containsEntry("b3", producer.traceId() + "-" + producer.spanId() + "-1")
				.containsEntry("tenant", "acme");
		}
	}

	private void send(String topic, String order) {
		desk.bean(Praval.class)
			.agent("support")
			.conversationId(order)
			.run(() -> desk.bean(Outbox.class).send(topic, order));
	}

	private void assertRunContinuesTheHandoff() {
		WireSpan run = billing.span(RUN);
		WireSpan consumer = billing.span(CONSUMER);
		Spans.parent(run, List.of(consumer));
		Spans.parent(Spans.parent(consumer, billing.spans(DELIVERY)), List.of(desk.span(PRODUCER)));
		assertThat(run.get("gen_ai.conversation.id")).isEqualTo(run.get("order"));
		assertThat(billing.spans()).filteredOn((span) -> span.traceId().equals(run.traceId())).hasSize(3);
	}

	record Listeners(Billing billing, Praval praval) {

		@KafkaListener(id = "transacted", topics = "refunds.transacted", containerFactory = "transactional")
		@KafkaListener(id = "retried", topics = "refunds.retried")
		void on(ConsumerRecord<String, String> record) {
			this.billing.handle(record.topic(), record.value(), KafkaApps.headers(record));
		}

		MessageListener<String, String> plain() {
			return this::on;
		}

		@KafkaListener(id = "pooled", topics = "refunds.pooled")
		void onPool(ConsumerRecord<String, String> record) {
			CompletableFuture.runAsync(this.praval.wrap((Runnable) () -> on(record))).join();
		}

		@KafkaListener(id = "explicit", topics = "refunds.explicit")
		void receive(ConsumerRecord<String, String> record) {
			this.praval.receive(KafkaApps.headers(record)).run(() -> on(record));
		}

		@KafkaListener(id = "numbers", topics = "refunds.numbers", properties = {
				"value.deserializer=org.springframework.kafka.support.serializer.ErrorHandlingDeserializer",
				"spring.deserializer.value.delegate.class=org.apache.kafka.common.serialization.IntegerDeserializer" })
		void onNumber(Integer amount) {
			throw new AssertionError("No record has a number");
		}

		@KafkaListener(id = "blaming", topics = "refunds.blaming", batch = "true", autoStartup = "false")
		void blame(List<String> orders) {
			if (orders.contains("blamed")) {
				throw new BatchListenerFailedException("refused", new Billing.Declined(), orders.indexOf("blamed"));
			}
		}

		@KafkaListener(id = "blaming-deeply", topics = "refunds.blaming-deeply", batch = "true", autoStartup = "false")
		void blameFromAFuture(List<String> orders) {
			CompletableFuture.runAsync(() -> blame(orders)).join();
		}

		@KafkaListener(id = "messages", topics = "refunds.messages", batch = "true", autoStartup = "false")
		void onMessages(List<Message<String>> messages) {
			for (Message<String> message : messages) {
				this.praval.receive(message.getHeaders())
					.call(() -> this.praval.agent("billing").call(() -> message.getPayload()));
			}
		}

		@KafkaListener(id = "parallel", topics = "refunds.parallel", batch = "true", autoStartup = "false")
		void inParallel(List<ConsumerRecord<String, String>> records) {
			records.stream()
				.map((record) -> CompletableFuture.runAsync(() -> receive(record)).exceptionally((failure) -> null))
				.toList()
				.forEach(CompletableFuture::join);
		}

	}

	static class AnnotatedListener {

		@KafkaListener(id = "annotated", topics = "refunds.annotated")
		@PravalAgent(value = "billing", attributes = "order=#order")
		public void refund(String order) {
		}

	}

	static class Containers {

		@Bean
		DefaultErrorHandler skipAtOnce() {
			return new DefaultErrorHandler(new FixedBackOff(0, 0));
		}

		@Bean
		TaskScheduler resumesRetryTopics() {
			return new ThreadPoolTaskScheduler();
		}

		@Bean
		RetryTopicConfiguration retryTopics(KafkaTemplate<String, String> template) {
			return RetryTopicConfigurationBuilder.newInstance()
				.includeTopic("refunds.retried")
				.maxAttempts(3)
				.fixedBackOff(1500)
				.create(template);
		}

		@Bean
		ConcurrentKafkaListenerContainerFactory<String, String> transactional(ConsumerFactory<String, String> consumers,
				ProducerFactory<String, String> producers) {
			DefaultKafkaProducerFactory<String, String> transacted = new DefaultKafkaProducerFactory<>(
					producers.getConfigurationProperties());
			transacted.setTransactionIdPrefix("billing-");
			ConcurrentKafkaListenerContainerFactory<String, String> factory = new ConcurrentKafkaListenerContainerFactory<>();
			factory.setConsumerFactory(consumers);
			factory.getContainerProperties().setKafkaAwareTransactionManager(new KafkaTransactionManager<>(transacted));
			factory.getContainerProperties().setObservationEnabled(true);
			return factory;
		}

		@Bean
		ConcurrentKafkaListenerContainerFactory<String, String> customized(ConsumerFactory<String, String> consumers) {
			ConcurrentKafkaListenerContainerFactory<String, String> factory = new ConcurrentKafkaListenerContainerFactory<>();
			factory.setConsumerFactory(consumers);
			factory.setContainerCustomizer(
					(container) -> container.getContainerProperties().setGroupId("from-customizer"));
			return factory;
		}

		@Bean
		KafkaMessageListenerContainer<String, String> container(ConsumerFactory<String, String> consumers,
				Listeners listeners) {
			ContainerProperties properties = new ContainerProperties("refunds.bean");
			properties.setGroupId("bean");
			properties.setPollTimeout(200);
			properties.setMessageListener(listeners.plain());
			return new KafkaMessageListenerContainer<>(consumers, properties);
		}

	}

	/** An application's handler, which expects each observation to stop once. */
	static class Lifecycles implements ObservationHandler<Observation.Context> {

		final Queue<Observation.Context> open = new ConcurrentLinkedQueue<>();

		final Queue<String> stoppedTwice = new ConcurrentLinkedQueue<>();

		@Override
		public boolean supportsContext(Observation.Context context) {
			return context instanceof PravalObservationContext || context instanceof KafkaRecordReceiverContext received
					&& received.getSource().equals("refunds.explicit");
		}

		@Override
		public void onStart(Observation.Context context) {
			this.open.add(context);
		}

		@Override
		public void onStop(Observation.Context context) {
			if (!this.open.remove(context)) {
				this.stoppedTwice.add(context.getName());
			}
		}

	}

}
