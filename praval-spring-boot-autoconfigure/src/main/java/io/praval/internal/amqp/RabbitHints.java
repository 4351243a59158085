package io.praval.internal.amqp;

import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.observation.ObservationCollector;
import org.jspecify.annotations.Nullable;

import org.springframework.amqp.rabbit.config.AbstractRabbitListenerContainerFactory;
import org.springframework.amqp.rabbit.connection.CachingConnectionFactory;
import org.springframework.amqp.rabbit.connection.RabbitAccessor;
import org.springframework.amqp.rabbit.core.RabbitTemplate;
import org.springframework.amqp.rabbit.listener.AbstractMessageListenerContainer;
import org.springframework.aot.hint.ExecutableMode;
import org.springframework.aot.hint.MemberCategory;
import org.springframework.aot.hint.ReflectionHints;
import org.springframework.aot.hint.RuntimeHints;
import org.springframework.aot.hint.RuntimeHintsRegistrar;
import org.springframework.aot.hint.TypeReference;
import org.springframework.aot.hint.support.ClassHintUtils;

/** Tells Spring AOT what the RabbitMQ adapter reflects on and makes proxies of. */
public final class RabbitHints implements RuntimeHintsRegistrar {

	@Override
	public void registerHints(RuntimeHints hints, @Nullable ClassLoader classLoader) {
		forListeners(hints.reflection());
		forPublishers(hints);
	}

	/** Spring AMQP registers the proxy of a container's delegate, but not its method. */
	private static void forListeners(ReflectionHints reflection) {
		reflection
			.registerType(AbstractRabbitListenerContainerFactory.class, (type) -> type.withField("containerCustomizer"))
			.registerType(AbstractMessageListenerContainer.class,
					(type) -> type.withField("adviceChain")
						.withField("delegate")
						.withMethod("initializeProxy", TypeReference.listOf(Object.class), ExecutableMode.INVOKE))
			.registerType(TypeReference.of(AbstractMessageListenerContainer.class.getName() + "$ContainerDelegate"),
					MemberCategory.INVOKE_PUBLIC_METHODS);
	}

	private static void forPublishers(RuntimeHints hints) {
		hints.reflection()
			.registerType(ConnectionFactory.class, (type) -> type.withField("observationCollector"))
			.registerType(CachingConnectionFactory.class, (type) -> type.withField("publisherChannelFactory"))
			.registerType(RabbitAccessor.class, (type) -> type.withField("connectionFactory"))
			.registerType(ObservationCollector.class, MemberCategory.INVOKE_PUBLIC_METHODS);
		hints.proxies().registerJdkProxy(ObservationCollector.class);
		// Spring AOT keeps the classes that are generated while it runs.
		ClassHintUtils.registerProxyIfNecessary(
				UnreachedBroker.proxyFactory().getProxyClass(RabbitTemplate.class.getClassLoader()), hints);
	}

}
