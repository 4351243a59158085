package io.praval.verification.messaging;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

import io.praval.verification.TestApp;
import io.praval.verification.WireSpan;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

import org.springframework.amqp.AmqpConnectException;
import org.springframework.amqp.core.AmqpAdmin;
import org.springframework.amqp.rabbit.connection.CachingConnectionFactory;
import org.springframework.amqp.rabbit.connection.ConnectionFactory;
import org.springframework.amqp.rabbit.core.RabbitTemplate;
import org.springframework.amqp.rabbit.listener.RabbitListenerEndpointRegistry;
import org.springframework.context.Lifecycle;

import static io.praval.verification.messaging.Spans.CONSUMER;
import static io.praval.verification.messaging.Spans.DELIVERY;
import static io.praval.verification.messaging.Spans.PRODUCER;
import static io.praval.verification.messaging.Spans.RUN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

/**
 * Handoffs over RabbitMQ as Spring comes: no observations, no publisher confirms, and the
 * broker requeues and dead-letters.
 */
@ExtendWith(RabbitBroker.class)
class RabbitHandoffTests extends BrokerHandoffs {

	@BeforeAll
	void start() {
		String template = "spring.rabbitmq.template.observation-enabled=" + springObserves();
		this.desk = RabbitApps.start(List.of(RabbitApps.Sender.class, RabbitApps.Routes.class), SAMPLE_ALL, template,
				"praval.handoff.destinations=refunds,batches,direct,full,unbound,missing",
				"spring.rabbitmq.publisher-returns=" + springObserves(),
				"spring.rabbitmq.publisher-confirm-type=" + (springObserves() ? "correlated" : "none"));
		// Only with such a callback does the template ask for unroutable messages back.
		template().setReturnsCallback((returned) -> {
		});
		AmqpAdmin admin = this.desk.bean(AmqpAdmin.class);
		admin.initialize();
		List.of("refunds", Billing.DEAD_LETTERS, "news", "batches", "direct").forEach(admin::purgeQueue);
		String listener = "spring.rabbitmq.listener.simple.";
		this.billing = RabbitApps.start(List.of(Billing.class, RabbitApps.Receiver.class), SAMPLE_ALL, template,
				listener + "observation-enabled=" + springObserves(), listener + "retry.enabled=" + springObserves(),
				listener + "retry.initial-interval=1ms",
				listener + (TestApp.BOOT_4 ? "retry.max-retries=2" : "retry.max-attempts=3"));
	}

	@Override
	String system() {
		return "rabbitmq";
	}

	@Override
	boolean springObserves() {
		return false;
	}

	@Override
	String springMeters() {
		return springObserves() ? "spring.rabbit" : "spring.rabbitmq";
	}

	@Override
	int templateTimings() {
		return springObserves() ? 1 : 0;
	}

	@Override
	Lifecycle batchListener() {
		return this.billing.bean(RabbitListenerEndpointRegistry.class).getListenerContainer("batch");
	}

	@Test
	void aSendWithTheBrokerDownIsAnErrorSpanAndAFailedFact() throws Exception {
		ConnectionFactory working = template().getConnectionFactory();
		// Our own port, bound but not listening, so that a connection is refused.
		try (Socket closed = new Socket()) {
			closed.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
			template().setConnectionFactory(new CachingConnectionFactory("127.0.0.1", closed.getLocalPort()));
			inRun("chat-r1",
					() -> List.of("refunds", "news")
						.forEach((exchange) -> assertThatExceptionOfType(AmqpConnectException.class)
							.isThrownBy(() -> outbox().send(exchange, "unsent"))));
		}
		finally {
			template().setConnectionFactory(working);
		}
		assertThat(this.desk.span(PRODUCER).attributes()).containsEntry("messaging.destination.name", "refunds")
			.containsEntry("error.type", AmqpConnectException.class.getName());
		assertThat(this.desk.awaitRecords(1).get(0).handoffs()).singleElement()
			.satisfies((handoff) -> assertThat(handoff.errorType()).isEqualTo(AmqpConnectException.class.getName()));
	}

	@Test
	void onTheDefaultExchangeTheQueueIsTheDestination() {
		inRun("chat-r2", () -> template().convertAndSend("refunds", "direct"));
		assertThat(this.billing.span(CONSUMER).traceId()).isEqualTo(this.desk.span(PRODUCER).traceId());
		assertThat(this.desk.span(PRODUCER).get("messaging.destination.name")).isEqualTo("refunds");
	}

	@Test
	void aDirectContainerBeanReceivesHandoffs() {
		inRun("chat-r6", () -> outbox().send("direct", "to-bean"));
		WireSpan consumer = this.billing.span(CONSUMER);
		assertThat(consumer.traceId()).isEqualTo(this.desk.span(PRODUCER).traceId());
		Spans.parent(this.billing.span(RUN), List.of(consumer));
	}

	@Test
	void aSporeFromPythonContinuesItsTrace() {
		Map<String, String> spore = new HashMap<>(Map.of("spore_id", "sp-19", "spore_type", "request", "from_agent",
				"order-desk", "to_agent", "billing", "created_at", "2026-03-09T14:05:07.250000", "priority", "5",
				"version", "1.0", "traceparent", "00-5d2e8f61a7c94b03be16f4a09c7d3e58-9a41c07e5b2d8f36-01"));
		List.of("expires_at", "reply_to", "correlation_id", "causation_id", "trace_id", "run_id", "idempotency_key")
			.forEach((name) -> spore.put(name, ""));
		String body = "{\"_praval_spore_envelope\": \"2.0\", \"knowledge\": {\"order\": 1042}}";
		outbox().send("refunds", body, spore);
		assertThat(this.billing.span(CONSUMER).attributes()).containsEntry("messaging.message.id", "sp-19")
			.containsEntry("praval.spore.type", "request")
			.containsEntry("praval.agent.source", "order-desk")
			.containsEntry("praval.agent.target", "billing");
		WireSpan delivery = this.billing.span(DELIVERY);
		assertThat(delivery.parentId()).isEqualTo("9a41c07e5b2d8f36");
		// Python's created_at has no time zone, so it must not date the delivery.
		assertThat(delivery.duration().toSeconds()).isLessThan(60);
		assertThat(this.billing.span(RUN).traceId()).isEqualTo("5d2e8f61a7c94b03be16f4a09c7d3e58");
		assertThat(arrivals(body)).hasSize(1);
	}

	@Test
	void pythonsRoutingKeysNameTheTargetThatItsSubscribersCheck() {
		inRun("chat-r3", () -> {
			template().convertAndSend("refunds", "agent.shipping.request", "addressed");
			template().convertAndSend("refunds", "broadcast.knowledge", "for-all");
		});
		assertThat(Spans.await(this.billing, CONSUMER, 2)).extracting((span) -> span.get("praval.agent.target"))
			.containsExactlyInAnyOrder("shipping", "*");
		assertThat(arrivals("addressed").get(0).headers().toSingleValueMap()).containsEntry("to_agent", "shipping")
			.containsEntry("from_agent", "support")
			.containsKeys("spore_id", "traceparent");
		assertThat(arrivals("for-all").get(0).headers().getFirst("to_agent")).isEmpty();
	}

	RabbitTemplate template() {
		return this.desk.bean(RabbitTemplate.class);
	}

}
