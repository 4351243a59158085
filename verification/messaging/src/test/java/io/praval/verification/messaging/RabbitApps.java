package io.praval.verification.messaging;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

import io.praval.Praval;
import io.praval.verification.TestApp;

import org.springframework.amqp.AmqpRejectAndDontRequeueException;
import org.springframework.amqp.core.BindingBuilder;
import org.springframework.amqp.core.Declarable;
import org.springframework.amqp.core.Declarables;
import org.springframework.amqp.core.FanoutExchange;
import org.springframework.amqp.core.Message;
import org.springframework.amqp.core.Queue;
import org.springframework.amqp.core.QueueBuilder;
import org.springframework.amqp.rabbit.annotation.RabbitListener;
import org.springframework.amqp.rabbit.config.SimpleRabbitListenerContainerFactory;
import org.springframework.amqp.rabbit.connection.ConnectionFactory;
import org.springframework.amqp.rabbit.core.RabbitTemplate;
import org.springframework.amqp.rabbit.listener.DirectMessageListenerContainer;
import org.springframework.amqp.rabbit.retry.RepublishMessageRecoverer;
import org.springframework.context.annotation.Bean;
import org.springframework.util.LinkedMultiValueMap;
import org.springframework.util.MultiValueMap;

/** The parts of a sending and a receiving application that use Spring AMQP. */
final class RabbitApps {

	private RabbitApps() {
	}

	static TestApp start(List<Class<?>> beans, String... properties) {
		Stream<String> common = Stream.of("spring.rabbitmq.host=127.0.0.1", "spring.rabbitmq.port=" + RabbitBroker.PORT,
				"logging.level.org.springframework.amqp=off");
		return TestApp.start(Stream.concat(beans.stream(), Stream.of(StartedSpans.class)).toList(),
				Stream.concat(common, Stream.of(properties)).toArray(String[]::new));
	}

	static void deliver(Message message, Billing billing) {
		MultiValueMap<String, String> headers = new LinkedMultiValueMap<>();
		message.getMessageProperties().getHeaders().forEach((name, value) -> headers.add(name, String.valueOf(value)));
		billing.handle(message.getMessageProperties().getConsumerQueue(), order(message), headers);
	}

	private static String order(Message message) {
		return new String(message.getBody(), StandardCharsets.UTF_8);
	}

	/** An exchange of this queue's name that delivers to it. */
	static List<Declarable> route(Queue queue) {
		FanoutExchange exchange = new FanoutExchange(queue.getName());
		return List.of(queue, exchange, BindingBuilder.bind(queue).to(exchange));
	}

	static class Sender implements Outbox {

		private final RabbitTemplate template;

		Sender(RabbitTemplate template) {
			this.template = template;
		}

		@Override
		public void send(String destination, String order, Map<String, ?> headers) {
			this.template.convertAndSend(destination, "", order, (message) -> {
				headers.forEach(message.getMessageProperties()::setHeader);
				return message;
			});
		}

	}

	static class Routes {

		@Bean
		Declarables routes() {
			List<Declarable> all = new ArrayList<>();
			all.addAll(route(QueueBuilder.durable("refunds").deadLetterExchange(Billing.DEAD_LETTERS).build()));
			Stream.of(Billing.DEAD_LETTERS, "news", "batches", "direct")
				.forEach((name) -> all.addAll(route(new Queue(name))));
			all.addAll(route(
					QueueBuilder.durable("full").maxLength(0L).overflow(QueueBuilder.Overflow.rejectPublish).build()));
			all.add(new FanoutExchange("unbound"));
			return new Declarables(all);
		}

	}

	static class Receiver {

		private final Billing billing;

		private final Praval praval;

		Receiver(Billing billing, Praval praval) {
			this.billing = billing;
			this.praval = praval;
		}

		@RabbitListener(id = "single", queues = { "refunds", Billing.DEAD_LETTERS, "news" })
		void on(Message message) {
			try {
				deliver(message, this.billing);
			}
			catch (Billing.Declined ex) {
				throw (this.billing.arrivals(order(message)).size() < 3) ? ex
						: new AmqpRejectAndDontRequeueException(ex);
			}
		}

		@RabbitListener(id = "batch", queues = "batches", containerFactory = "inThrees", autoStartup = "false")
		void on(List<Message> messages) {
			for (Message message : messages) {
				if (!order(message).startsWith("ignored")) {
					this.praval.receive(message.getMessageProperties().getHeaders()).run(() -> on(message));
				}
			}
		}

		@Bean
		static SimpleRabbitListenerContainerFactory inThrees(ConnectionFactory connections) {
			SimpleRabbitListenerContainerFactory factory = new SimpleRabbitListenerContainerFactory();
			factory.setConnectionFactory(connections);
			factory.setConsumerBatchEnabled(true);
			factory.setBatchListener(true);
			factory.setBatchSize(3);
			return factory;
		}

		@Bean
		DirectMessageListenerContainer direct(ConnectionFactory connections) {
			DirectMessageListenerContainer container = new DirectMessageListenerContainer(connections);
			container.setQueueNames("direct");
			container.setMessageListener((message) -> deliver(message, this.billing));
			return container;
		}

		/** Used only where the listener's retry is on. */
		@Bean
		static RepublishMessageRecoverer republishToDeadLetters(RabbitTemplate template) {
			return new RepublishMessageRecoverer(template, Billing.DEAD_LETTERS);
		}

	}

}
