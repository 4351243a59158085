package io.praval.benchmarks.handoff;

import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.charset.StandardCharsets;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BiConsumer;
import java.util.function.Function;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Envelope;
import com.rabbitmq.client.observation.ObservationCollector;
import com.rabbitmq.client.observation.ObservationCollector.PublishCall;
import io.micrometer.observation.ObservationRegistry;
import org.aopalliance.aop.Advice;

import org.springframework.amqp.core.Message;
import org.springframework.amqp.rabbit.connection.AbstractConnectionFactory;
import org.springframework.amqp.rabbit.connection.Connection;
import org.springframework.amqp.rabbit.core.RabbitTemplate;
import org.springframework.amqp.rabbit.listener.SimpleMessageListenerContainer;
import org.springframework.amqp.rabbit.support.DefaultMessagePropertiesConverter;
import org.springframework.amqp.rabbit.support.micrometer.RabbitListenerObservation;
import org.springframework.amqp.rabbit.support.micrometer.RabbitListenerObservation.DefaultRabbitListenerObservationConvention;
import org.springframework.amqp.rabbit.support.micrometer.RabbitMessageReceiverContext;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.beans.BeanUtils;
import org.springframework.beans.DirectFieldAccessor;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.annotation.Bean;
import org.springframework.context.event.ContextRefreshedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.util.ReflectionUtils;

/** The loop for Spring AMQP. */
@SuppressWarnings({ "NullAway", "unchecked" })
class RabbitLoop implements HandoffBenchmark.Loop {

	private static final byte[] BODY = "order 1042".getBytes(StandardCharsets.UTF_8);

	private static final Envelope ENVELOPE = new Envelope(1, false, HandoffBenchmark.DESTINATION, "billing");

	private final DefaultMessagePropertiesConverter converter = new DefaultMessagePropertiesConverter();

	private final RabbitTemplate template;

	private final ObservationRegistry registry;

	private final Client client;

	private BiConsumer<Object, Message> listener;

	RabbitLoop(RabbitTemplate template, Client client, ObservationRegistry registry,
			@Value("${observed}") boolean observed) {
		this.template = template;
		this.client = client;
		this.registry = observed ? registry : ObservationRegistry.NOOP;
		template.setObservationEnabled(observed);
	}

	@Bean
	static RabbitTemplate template(Client client) {
		return new RabbitTemplate(client);
	}

	@Bean
	static Client client() {
		return new Client();
	}

	@Bean
	static SimpleMessageListenerContainer container(Client client) {
		SimpleMessageListenerContainer container = new SimpleMessageListenerContainer(client);
		container.setAutoStartup(false);
		return container;
	}

	@EventListener
	void takeAdvice(ContextRefreshedEvent event) {
		Advice[] chain = (Advice[]) new DirectFieldAccessor(event.getApplicationContext().getBean("container"))
			.getPropertyValue("adviceChain");
		this.listener = (channel, message) -> {
		};
		for (Advice advice : chain) {
			ProxyFactory proxy = new ProxyFactory(this.listener);
			proxy.addAdvice(advice);
			this.listener = (BiConsumer<Object, Message>) proxy.getProxy();
		}
	}

	@Override
	public void send() {
		this.template.send(ENVELOPE.getExchange(), ENVELOPE.getRoutingKey(), new Message(BODY));
	}

	@Override
	public void receive() {
		Message message = new Message(BODY,
				this.converter.toMessageProperties(this.client.sent.remove(), ENVELOPE, "UTF-8"));
		message.getMessageProperties().setConsumerQueue("billing");
		RabbitListenerObservation.LISTENER_OBSERVATION
			.observation(null, DefaultRabbitListenerObservationConvention.INSTANCE,
					() -> new RabbitMessageReceiverContext(message, "listener"), this.registry)
			.observe(() -> this.listener.accept(null, message));
	}

	/** A factory of channels that publish through the client's collector, to nowhere. */
	static class Client extends AbstractConnectionFactory {

		/** By name, since its parameters differ between versions of the client. */
		private static final Method PUBLISH = BeanUtils.findMethodWithMinimalParameters(ObservationCollector.class,
				"publish");

		private final Queue<AMQP.BasicProperties> sent = new ConcurrentLinkedQueue<>();

		private Connection connection;

		Client() {
			super(new com.rabbitmq.client.ConnectionFactory());
		}

		@Override
		public Connection createConnection() {
			if (this.connection == null) {
				Object collector = new DirectFieldAccessor(getRabbitConnectionFactory())
					.getPropertyValue("observationCollector");
				Channel channel = stub(Channel.class, "basicPublish", (arguments) -> publish(collector, arguments));
				this.connection = stub(Connection.class, "createChannel", (arguments) -> channel);
			}
			return this.connection;
		}

		private Object publish(Object collector, Object[] arguments) {
			AMQP.Basic.Publish command = new AMQP.Basic.Publish.Builder().exchange((String) arguments[0])
				.routingKey((String) arguments[1])
				.build();
			PublishCall wire = (properties) -> this.sent.add(properties);
			return ReflectionUtils.invokeMethod(PUBLISH, collector, wire, command, arguments[3], null, null);
		}

		private static <T> T stub(Class<T> type, String name, Function<Object[], Object> answer) {
			return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] { type },
					(proxy, method, arguments) -> method.getName().equals(name) ? answer.apply(arguments)
							: method.getName().equals("isOpen") ? (Object) true : null));
		}

	}

}
