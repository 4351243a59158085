package io.praval.verification.messaging;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

import io.micrometer.core.instrument.Timer;
import io.micrometer.tracing.BaggageInScope;
import io.micrometer.tracing.Tracer;
import io.praval.Praval;
import io.praval.verification.TestApp;
import io.praval.verification.WireSpan;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;

import org.springframework.context.Lifecycle;

import static io.praval.verification.messaging.Spans.CONSUMER;
import static io.praval.verification.messaging.Spans.DELIVERY;
import static io.praval.verification.messaging.Spans.PRODUCER;
import static io.praval.verification.messaging.Spans.RUN;
import static org.assertj.core.api.Assertions.assertThat;

/**
 * What holds on every broker, with Spring's own observations on or off. A support desk
 * sends, and a billing application with no Praval setting receives.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
abstract class BrokerHandoffs {

	/** Every trace is exported, so that a span of Spring's cannot hide. */
	static final String SAMPLE_ALL = "management.tracing.sampling.probability=1";

	TestApp desk;

	TestApp billing;

	/** The expected {@code messaging.system}. */
	abstract String system();

	abstract boolean springObserves();

	/** What the names of Spring's template and listener timers start with. */
	abstract String springMeters();

	abstract Lifecycle batchListener();

	@AfterEach
	void forgetSpans() {
		StartedSpans.drain(this.desk);
		StartedSpans.drain(this.billing);
	}

	@AfterAll
	void stop() throws Exception {
		Stream.of(this.desk, this.billing).filter((app) -> app != null).forEach(TestApp::close);
	}

	@Test
	void theReceiversRunIsInTheSendersTraceAndConversation() {
		inRun("chat-1", () -> outbox().send("refunds", "plain"));
		WireSpan producer = this.desk.span(PRODUCER);
		WireSpan consumer = this.billing.span(CONSUMER);
		WireSpan delivery = Spans.parent(consumer, this.billing.spans(DELIVERY));
		Spans.parent(producer, this.desk.spans(RUN));
		Spans.parent(delivery, List.of(producer));
		Spans.parent(this.billing.span(RUN), List.of(consumer));
		assertThat(List.of(producer, delivery, consumer)).allSatisfy((span) -> {
			assertThat(span.status()).isEqualTo("OK");
			assertThat(span.attributes()).containsEntry("messaging.system", system())
				.containsEntry("messaging.destination.name", "refunds")
				.containsEntry("messaging.message.id", producer.get("messaging.message.id"))
				.containsEntry("praval.agent.source", "support")
				.containsEntry("praval.agent.target", "refunds")
				.containsEntry("gen_ai.conversation.id", "chat-1");
		});
		assertThat(this.desk.awaitRecords(1).get(0).handoffs()).singleElement().satisfies((handoff) -> {
			assertThat(handoff.targetAgentId()).isEqualTo("refunds");
			assertThat(handoff.sporeId()).isEqualTo(producer.get("messaging.message.id"));
		});
		assertThat(this.billing.awaitRecords(1)).singleElement().satisfies((record) -> {
			assertThat(record.conversationId()).isEqualTo("chat-1");
			assertThat(record.handoffs()).isEmpty();
		});
	}

	@Test
	@Order(1) // Nothing tells when Spring has timed an earlier test's last message.
	void springsSpansAreNotDoubledAndItsTimersStillCount() {
		inRun("chat-2", () -> outbox().send("refunds", "once"));
		TestApp.await(() -> assertThat(timed(this.desk, ".template")).isEqualTo(templateTimings()));
		TestApp.await(() -> assertThat(timed(this.billing, ".listener")).isEqualTo(1));
		this.desk.span(PRODUCER);
		this.billing.span(CONSUMER);
		assertThat(this.desk.spans()).extracting(WireSpan::name).containsExactlyInAnyOrder(RUN, PRODUCER);
		assertThat(this.billing.spans()).extracting(WireSpan::name).containsExactlyInAnyOrder(DELIVERY, CONSUMER, RUN);
	}

	/** How often Spring times one send. */
	int templateTimings() {
		return 1;
	}

	@Test
	void messagesToOtherDestinationsOrFromOutsideARunAreLeftAlone() {
		inRun("chat-3", () -> outbox().send("news", "bulletin"));
		outbox().send("refunds", "by-hand");
		Spans.await(this.billing, RUN, 2);
		for (String order : List.of("bulletin", "by-hand")) {
			assertThat(arrivals(order).get(0).headers().keySet()).filteredOn((name) -> !name.startsWith("spring_"))
				.isEqualTo(springObserves() ? List.of("traceparent") : List.of());
		}
		int expected = springObserves() ? 2 : 0;
		TestApp.await(() -> {
			assertThat(this.desk.spans()).filteredOn((span) -> span.kind().equals("PRODUCER")).hasSize(expected);
			assertThat(this.billing.spans()).filteredOn((span) -> span.kind().equals("CONSUMER")).hasSize(expected);
		});
		assertThat(this.desk.spans(PRODUCER)).isEmpty();
		assertThat(this.billing.spans(CONSUMER)).isEmpty();
	}

	@Test
	void redeliveryKeepsOneTraceparentAndLeadsToTheProducer() {
		inRun("chat-4", () -> outbox().send("refunds", "flaky"));
		List<WireSpan> consumers = Spans.await(this.billing, CONSUMER, 3);
		assertThat(consumers).extracting(WireSpan::status).containsExactly("ERROR", "ERROR", "OK");
		assertThat(consumers.get(0).get("error.type")).isEqualTo(Billing.Declined.class.getName());
		assertAllLeadToTheOneProducer(consumers, "flaky");
		assertThat(this.desk.awaitRecords(1).get(0).handoffs()).hasSize(1);
		assertThat(this.billing.everythingExported()).doesNotContain(Billing.SECRET);
	}

	@Test
	void aDeadLetterStaysInItsSendersTrace() {
		inRun("chat-5", () -> outbox().send("refunds", "doomed"));
		List<WireSpan> consumers = Spans.await(this.billing, CONSUMER, 4);
		assertThat(consumers).extracting(WireSpan::status).containsExactly("ERROR", "ERROR", "ERROR", "OK");
		assertThat(arrivals("doomed").get(3).source()).isEqualTo(Billing.DEAD_LETTERS);
		assertThat(consumers.get(3).attributes()).containsEntry("messaging.destination.name", Billing.DEAD_LETTERS)
			.containsEntry("gen_ai.conversation.id", "chat-5");
		assertAllLeadToTheOneProducer(consumers, "doomed");
		assertThat(this.billing.everythingExported()).doesNotContain(Billing.SECRET);
	}

	private void assertAllLeadToTheOneProducer(List<WireSpan> consumers, String order) {
		WireSpan producer = this.desk.span(PRODUCER);
		for (WireSpan consumer : consumers) {
			Spans.parent(Spans.parent(consumer, this.billing.spans(DELIVERY)), List.of(producer));
		}
		assertThat(arrivals(order))
			.allSatisfy((arrival) -> assertThat(arrival.headers().get("traceparent")).singleElement()
				.asString()
				.contains(producer.spanId()));
	}

	@Test
	void eachMessageOfABatchIsInItsOwnSendersTrace() {
		List<String> orders = List.of("first", "ignored", "third");
		orders.forEach((order) -> inRun(order, () -> outbox().send("batches", order)));
		List<WireSpan> producers = Spans.await(this.desk, PRODUCER, 3);
		batchListener().start();
		Spans.await(this.billing, CONSUMER, 3);
		batchListener().stop();
		List<WireSpan> consumers = this.billing.spans(CONSUMER);
		// Sends may go over different channels, so a broker need not keep their order.
		assertThat(consumers).extracting((span) -> span.get("gen_ai.conversation.id"))
			.containsExactlyInAnyOrderElementsOf(orders);
		for (WireSpan consumer : consumers) {
			WireSpan producer = Spans.parent(Spans.parent(consumer, this.billing.spans(DELIVERY)), producers);
			assertThat(producer.get("gen_ai.conversation.id")).isEqualTo(consumer.get("gen_ai.conversation.id"));
		}
		assertThat(this.billing.spans(RUN)).hasSize(2).allSatisfy((run) -> {
			assertThat(Spans.parent(run, consumers).get("gen_ai.conversation.id")).isEqualTo(run.get("order"));
			assertThat(run.get("gen_ai.conversation.id")).isEqualTo(run.get("order"));
		});
		assertThat(this.billing.spans()).extracting(WireSpan::name).containsOnly(DELIVERY, CONSUMER, RUN);
	}

	@Test
	void unreadableHeadersNeitherLoseNorFailAMessage() {
		List<Object> values = List.of("", "00-zz-01", "%E0%A4%", new byte[] { -1, -2, 0 }, 42, "9".repeat(10_000));
		for (int i = 0; i < values.size(); i++) {
			Map<String, Object> headers = new HashMap<>();
			for (String name : List.of("traceparent", "tracestate", "baggage", "spore_id", "from_agent", "to_agent",
					"praval_channel", "praval_conversation_id", "praval_sent_at")) {
				headers.put(name, values.get(i));
			}
			outbox().send("refunds", "garbled-" + i, headers);
		}
		inRun("chat-6", () -> outbox().send("refunds", "after-garbled"));
		assertThat(Spans.await(this.billing, RUN, values.size() + 1)).allMatch((run) -> run.status().equals("OK"))
			.extracting(WireSpan::traceId)
			.containsOnlyOnce(this.desk.span(RUN).traceId());
		TestApp.await(() -> assertThat(this.billing.spans(CONSUMER))
			.anyMatch((span) -> "chat-6".equals(span.get("gen_ai.conversation.id"))));
		assertThat(this.billing.count("praval.telemetry.gaps", "reason", "unreadable_traceparent"))
			.isEqualTo(values.size() - 1);
		assertThat(this.billing.everythingExported()).doesNotContain("9".repeat(300));
	}

	@Test
	void theApplicationsOwnHeadersNameTheTargetAndTheId() {
		inRun("chat-7", () -> outbox().send("refunds", "named", Map.of("to_agent", "billing", "spore_id", "sp-7")));
		for (WireSpan span : List.of(this.desk.span(PRODUCER), this.billing.span(CONSUMER))) {
			assertThat(span.attributes()).containsEntry("praval.agent.target", "billing")
				.containsEntry("messaging.message.id", "sp-7");
		}
		assertThat(arrivals("named").get(0).headers()).containsEntry("to_agent", List.of("billing"));
	}

	@Test
	void headersCopiedFromAnEarlierHandoffAreReplaced() {
		inRun("chat-8", () -> outbox().send("refunds", "original", Map.of("to_agent", "triage")));
		WireSpan original = this.billing.span(CONSUMER);
		inRun(null, () -> outbox().send("refunds", "copy", arrivals("original").get(0).headers().toSingleValueMap()));
		WireSpan copy = Spans.await(this.billing, CONSUMER, 2).get(1);
		assertThat(copy.traceId()).isEqualTo(this.desk.spans(RUN).get(1).traceId());
		assertThat(copy.get("messaging.message.id")).isNotEqualTo(original.get("messaging.message.id"));
		assertThat(copy.attributes()).containsEntry("praval.agent.target", "refunds")
			.doesNotContainKey("gen_ai.conversation.id");
		assertThat(arrivals("copy").get(0).headers().values()).allMatch((values) -> values.size() == 1);
	}

	@Test
	void aSendInsideAnExplicitHandoffIsThatHandoff() {
		Praval praval = this.desk.bean(Praval.class);
		inRun("chat-9", () -> {
			praval.handoff("billing").send((headers) -> outbox().send("refunds", "bare"));
			praval.handoff("billing").send((headers) -> outbox().send("news", "with-headers", headers));
		});
		List<WireSpan> consumers = Spans.await(this.billing, CONSUMER, 2);
		List<WireSpan> producers = Spans.await(this.desk, PRODUCER, 2);
		assertThat(this.desk.spans()).extracting(WireSpan::name).containsExactly(RUN, PRODUCER, PRODUCER);
		assertThat(consumers).allSatisfy((consumer) -> {
			Spans.parent(Spans.parent(consumer, this.billing.spans(DELIVERY)), producers);
			assertThat(consumer.get("praval.agent.target")).isEqualTo("billing");
		});
		assertThat(this.desk.awaitRecords(1).get(0).handoffs()).hasSize(2);
	}

	@Test
	void theApplicationsBaggageTravelsAndDoesNotStayOnTheListenersThread() {
		inRun("chat-10", () -> {
			try (BaggageInScope scope = this.desk.bean(Tracer.class).createBaggageInScope("tenant", "acme")) {
				outbox().send("refunds", "with-baggage");
			}
		});
		this.billing.span(CONSUMER);
		outbox().send("refunds", "unrelated");
		List<WireSpan> runs = Spans.await(this.billing, RUN, 2);
		assertThat(arrivals("with-baggage").get(0).tenant()).isEqualTo("acme");
		assertThat(arrivals("unrelated").get(0).tenant()).isNull();
		assertThat(runs.get(1).traceId()).isNotEqualTo(runs.get(0).traceId());
		assertThat(runs.get(1).attributes()).doesNotContainKey("gen_ai.conversation.id");
	}

	void inRun(String conversation, Runnable work) {
		this.desk.bean(Praval.class).agent("support").conversationId(conversation).run(() -> work.run());
	}

	Outbox outbox() {
		return this.desk.bean(Outbox.class);
	}

	List<Billing.Arrival> arrivals(String order) {
		return this.billing.bean(Billing.class).arrivals(order);
	}

	private long timed(TestApp app, String suffix) {
		return app.meters().find(springMeters() + suffix).timers().stream().mapToLong(Timer::count).sum();
	}

}
