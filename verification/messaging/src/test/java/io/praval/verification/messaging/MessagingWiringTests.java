package io.praval.verification.messaging;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

import com.rabbitmq.client.observation.ObservationCollector;
import io.praval.Praval;
import io.praval.autoconfigure.PravalAutoConfiguration;
import io.praval.autoconfigure.PravalMessagingAutoConfiguration;
import io.praval.execution.ExecutionObservation;
import io.praval.execution.ObservationRecorder;
import io.praval.internal.amqp.HandoffContainers;
import io.praval.internal.handoff.Destinations;
import io.praval.internal.handoff.Propagation;
import io.praval.internal.kafka.HandoffListeners;
import org.junit.jupiter.api.Test;

import org.springframework.amqp.AmqpConnectException;
import org.springframework.amqp.rabbit.connection.CachingConnectionFactory;
import org.springframework.amqp.rabbit.core.RabbitTemplate;
import org.springframework.amqp.rabbit.listener.SimpleMessageListenerContainer;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.aop.support.AopUtils;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;
import org.springframework.kafka.config.ConcurrentKafkaListenerContainerFactory;
import org.springframework.kafka.config.KafkaListenerContainerFactory;
import org.springframework.kafka.core.DefaultKafkaConsumerFactory;
import org.springframework.kafka.core.DefaultKafkaProducerFactory;
import org.springframework.kafka.core.KafkaTemplate;
import org.springframework.kafka.core.ProducerFactory;
import org.springframework.kafka.listener.MessageListenerContainer;
import org.springframework.test.util.ReflectionTestUtils;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.mockito.Mockito.mock;

/** When the application's clients are touched, and when not. No broker is needed. */
class MessagingWiringTests {

	private static final String DESTINATIONS = "praval.handoff.destinations=refunds";

	private final ApplicationContextRunner bare = new ApplicationContextRunner().withConfiguration(
			AutoConfigurations.of(PravalAutoConfiguration.class, PravalMessagingAutoConfiguration.class));

	private final ApplicationContextRunner withTemplates = this.bare
		.withBean(KafkaTemplate.class, () -> new KafkaTemplate<>(new DefaultKafkaProducerFactory<>(Map.of())))
		.withBean(RabbitTemplate.class, () -> new RabbitTemplate(new CachingConnectionFactory("127.0.0.1")));

	@Test
	void templatesAreUntouchedWithoutDestinations() {
		this.withTemplates.run((context) -> assertTouched(context, false));
	}

	@Test
	void templatesWhoseFactoriesAreNoBeansAreFittedOut() {
		this.withTemplates.withPropertyValues(DESTINATIONS).run((context) -> assertTouched(context, true));
	}

	@Test
	void nothingIsTouchedWhenPravalIsOff() {
		this.withTemplates.withPropertyValues(DESTINATIONS, "praval.enabled=false").run((context) -> {
			assertTouched(context, false);
			assertThat(context).doesNotHaveBean(HandoffListeners.class).doesNotHaveBean(HandoffContainers.class);
		});
	}

	@Test
	void eachBrokerWorksWithoutTheOtherAndWithoutTracing() {
		this.bare.withPropertyValues(DESTINATIONS)
			.withClassLoader(
					new FilteredClassLoader("org.springframework.amqp", "io.opentelemetry", "io.micrometer.tracing"))
			.run((context) -> assertThat(context).hasSingleBean(HandoffListeners.class)
				.doesNotHaveBean(HandoffContainers.class));
		this.bare.withPropertyValues(DESTINATIONS)
			.withClassLoader(new FilteredClassLoader("org.springframework.kafka"))
			.run((context) -> assertThat(context).hasSingleBean(HandoffContainers.class)
				.doesNotHaveBean(HandoffListeners.class));
	}

	@Test
	void anApplicationWithNoBrokerHasNoneOfTheirBeans() {
		this.bare.withClassLoader(new FilteredClassLoader("org.springframework.amqp", "org.springframework.kafka"))
			.run((context) -> assertThat(context).doesNotHaveBean(Destinations.class)
				.doesNotHaveBean(Propagation.class));
	}

	@Test
	void aTestsMocksDoNotStopStartUp() {
		this.bare.withPropertyValues(DESTINATIONS)
			.withBean(KafkaTemplate.class, () -> mock(KafkaTemplate.class))
			.withBean(RabbitTemplate.class, () -> mock(RabbitTemplate.class))
			.withBean(CachingConnectionFactory.class, () -> mock(CachingConnectionFactory.class))
			.run((context) -> {
				assertThat(context).hasNotFailed();
				assertThat(AopUtils.isAopProxy(context.getBean(RabbitTemplate.class))).isFalse();
			});
	}

	@Test
	void aChildContextFitsNothingOfItsParentsOutTwice() {
		SimpleMessageListenerContainer container = new SimpleMessageListenerContainer(
				new CachingConnectionFactory("127.0.0.1"));
		container.setAutoStartup(false);
		ApplicationContextRunner sharing = this.bare.withPropertyValues(DESTINATIONS)
			.withBean(SimpleMessageListenerContainer.class, () -> container);
		ProducerFactory<String, String> producers = new DefaultKafkaProducerFactory<>(Map.of());
		CachingConnectionFactory connections = new CachingConnectionFactory("127.0.0.1");
		Supplier<Object> collector = () -> ReflectionTestUtils.getField(connections.getRabbitConnectionFactory(),
				"observationCollector");
		ApplicationContextRunner runner = sharing.withBean(KafkaTemplate.class, () -> new KafkaTemplate<>(producers))
			.withBean(RabbitTemplate.class, () -> new RabbitTemplate(connections));
		runner.run((parent) -> {
			Object once = collector.get();
			runner.withParent(parent).run((child) -> {
				assertThat(child).hasNotFailed();
				assertThat(producers.getPostProcessors()).hasSize(1);
				assertThat(collector.get()).isSameAs(once).isNotSameAs(ObservationCollector.NO_OP);
				assertThat((Object[]) ReflectionTestUtils.getField(container, "adviceChain")).hasSize(1);
			});
		});
	}

	@Test
	void aContainerFactoryBehindAProxyKeepsItsCustomizer() {
		ConcurrentKafkaListenerContainerFactory<String, String> factory = new ConcurrentKafkaListenerContainerFactory<>();
		factory.setConsumerFactory(new DefaultKafkaConsumerFactory<>(Map.of()));
		factory.setContainerCustomizer((container) -> container.getContainerProperties().setGroupId("customized"));
		ProxyFactory proxy = new ProxyFactory(factory);
		proxy.setProxyTargetClass(true);
		this.bare.withBean("advised", Object.class, proxy::getProxy).run((context) -> {
			MessageListenerContainer container = context.getBean("advised", KafkaListenerContainerFactory.class)
				.createContainer("refunds");
			assertThat(container.getGroupId()).isEqualTo("customized");
			assertThat(container).extracting("recordInterceptor").isNotNull();
		});
	}

	@Test
	void anUnsentMessageWithNoExchangeOfItsOwnIsAHandoffToTheTemplates() throws IOException {
		List<ExecutionObservation> records = new ArrayList<>();
		// Our own port, bound but not listening, so that a connection is refused.
		try (Socket closed = new Socket()) {
			closed.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
			RabbitTemplate template = new RabbitTemplate(
					new CachingConnectionFactory("127.0.0.1", closed.getLocalPort()));
			template.setExchange("refunds");
			this.bare.withPropertyValues(DESTINATIONS)
				.withBean(RabbitTemplate.class, () -> template)
				.withBean(ObservationRecorder.class, () -> records::add)
				.run((context) -> assertThatExceptionOfType(AmqpConnectException.class)
					.isThrownBy(() -> context.getBean(Praval.class)
						.agent("support")
						.run(() -> context.getBean(RabbitTemplate.class).convertAndSend(null, "urgent", "unsent"))));
		}
		assertThat(records).flatMap(ExecutionObservation::handoffs)
			.extracting(ExecutionObservation.Handoff::targetAgentId)
			.containsExactly("refunds");
	}

	private void assertTouched(ApplicationContext context, boolean touched) {
		List<?> postProcessors = context.getBean(KafkaTemplate.class).getProducerFactory().getPostProcessors();
		assertThat(postProcessors).hasSize(touched ? 1 : 0);
		assertThat(AopUtils.isAopProxy(context.getBean(RabbitTemplate.class))).isEqualTo(touched);
	}

}
