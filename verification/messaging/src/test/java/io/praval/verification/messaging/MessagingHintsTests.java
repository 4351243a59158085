package io.praval.verification.messaging;

import com.rabbitmq.client.observation.ObservationCollector;
import io.praval.autoconfigure.PravalAutoConfiguration;
import io.praval.autoconfigure.PravalMessagingAutoConfiguration;
import io.praval.verification.Hints;
import org.apache.kafka.clients.producer.Producer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import org.springframework.amqp.rabbit.core.RabbitTemplate;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.aot.hint.RuntimeHints;

import static org.assertj.core.api.Assertions.assertThat;
import static org.springframework.aot.hint.predicate.RuntimeHintsPredicates.proxies;
import static org.springframework.aot.hint.predicate.RuntimeHintsPredicates.reflection;

@SuppressWarnings("removal")
class MessagingHintsTests {

	private static final String RABBIT_CONTAINER = "org.springframework.amqp.rabbit.listener.AbstractMessageListenerContainer";

	private static final String KAFKA_CONTAINER = "org.springframework.kafka.listener.AbstractMessageListenerContainer";

	private static final RuntimeHints hints = Hints.importedBy(PravalAutoConfiguration.class,
			PravalMessagingAutoConfiguration.class);

	@ParameterizedTest
	@CsvSource({ "com.rabbitmq.client.ConnectionFactory, observationCollector",
			"org.springframework.amqp.rabbit.connection.CachingConnectionFactory, publisherChannelFactory",
			"org.springframework.amqp.rabbit.core.RabbitTemplate, connectionFactory",
			"org.springframework.amqp.rabbit.config.AbstractRabbitListenerContainerFactory, containerCustomizer",
			RABBIT_CONTAINER + ", adviceChain", RABBIT_CONTAINER + ", delegate",
			"org.springframework.kafka.config.AbstractKafkaListenerContainerFactory, containerCustomizer",
			KAFKA_CONTAINER + ", recordInterceptor", KAFKA_CONTAINER + ", batchInterceptor" })
	void coverTheFieldsThatAreRead(Class<?> type, String field) {
		assertThat(reflection().onField(type, field)).accepts(hints);
	}

	@ParameterizedTest
	@CsvSource({ RABBIT_CONTAINER + ", initializeProxy", RABBIT_CONTAINER + "$ContainerDelegate, invokeListener",
			"com.rabbitmq.client.observation.ObservationCollector, publish",
			"org.apache.kafka.clients.producer.Producer, flush" })
	void coverTheMethodsThatAreInvoked(Class<?> type, String method) {
		assertThat(reflection().onMethod(type, method).invoke()).accepts(hints);
	}

	@Test
	void coverTheProxies() {
		assertThat(proxies().forInterfaces(ObservationCollector.class)).accepts(hints);
		assertThat(proxies().forInterfaces(AopProxyUtils.completeJdkProxyInterfaces(Producer.class))).accepts(hints);
		assertThat(hints.reflection().typeHints()).anyMatch(
				(hint) -> hint.getType().getName().startsWith(RabbitTemplate.class.getName() + "$$SpringCGLIB$$"));
	}

}
