package io.praval.internal.amqp;

import java.lang.reflect.Method;
import java.util.Map;
import java.util.function.Supplier;

import io.praval.internal.Fields;
import io.praval.internal.handoff.Destinations;
import io.praval.internal.handoff.Send;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;

import org.springframework.amqp.core.Message;
import org.springframework.amqp.rabbit.connection.ConnectionFactory;
import org.springframework.amqp.rabbit.core.RabbitTemplate;
import org.springframework.aop.ProxyMethodInvocation;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.util.PatternMatchUtils;

/**
 * Reports a handoff that fails before it is published, as when the broker is down. Only
 * the template's caller knows where such a message was to go, hence a proxy.
 */
final class UnreachedBroker implements MethodInterceptor {

	private static final ThreadLocal<Boolean> REACHED = new ThreadLocal<>();

	private static final String[] SENDING = { "send*", "convert*Send*", "correlationConvertAndSend" };

	private static final String CONNECTIONS = "connectionFactory";

	private final RabbitTemplate template;

	private final Supplier<Destinations> destinations;

	private UnreachedBroker(RabbitTemplate template, Supplier<Destinations> destinations) {
		this.template = template;
		this.destinations = destinations;
	}

	static Object watch(RabbitTemplate template, Supplier<Destinations> destinations) {
		ProxyFactory proxy = proxyFactory();
		proxy.setTarget(template);
		proxy.addAdvice(new UnreachedBroker(template, destinations));
		return proxy.getProxy(RabbitTemplate.class.getClassLoader());
	}

	/** All that decides the proxy's class, which Spring AOT generates beforehand. */
	static ProxyFactory proxyFactory() {
		ProxyFactory proxy = new ProxyFactory();
		proxy.setTargetClass(RabbitTemplate.class);
		proxy.setProxyTargetClass(true);
		// Skips the warning about the one final method, which is seen to below.
		proxy.setOptimize(true);
		return proxy;
	}

	/** This thread's message has come as far as a channel, where its send is traced. */
	static void reached() {
		REACHED.set(true);
	}

	@Override
	public @Nullable Object invoke(MethodInvocation call) throws Throwable {
		passOnConnectionFactory((RabbitTemplate) ((ProxyMethodInvocation) call).getProxy());
		REACHED.set(false);
		try {
			return call.proceed();
		}
		catch (RuntimeException ex) {
			if (!REACHED.get() && sends(call.getMethod())) {
				report(call, ex);
			}
			throw ex;
		}
	}

	/** {@code setConnectionFactory} is final, so a call of it sets the proxy's field. */
	private void passOnConnectionFactory(RabbitTemplate proxy) {
		ConnectionFactory connections = Fields.get(RabbitTemplate.class, proxy, CONNECTIONS);
		if (connections != null) {
			this.template.setConnectionFactory(connections);
			Fields.set(RabbitTemplate.class, proxy, CONNECTIONS, null);
		}
	}

	private static boolean sends(Method method) {
		return PatternMatchUtils.simpleMatch(SENDING, method.getName());
	}

	/**
	 * Every sending method starts with nothing, a routing key, or an exchange and a key.
	 */
	private void report(MethodInvocation call, RuntimeException failure) {
		Class<?>[] types = call.getMethod().getParameterTypes();
		int names = (types[0] != String.class) ? 0 : (types[1] != String.class) ? 1 : 2;
		String exchange = (names == 2) ? (String) call.getArguments()[0] : null;
		String key = (names > 0) ? (String) call.getArguments()[names - 1] : null;
		Map<String, Object> headers = (call.getArguments()[names] instanceof Message message)
				? message.getMessageProperties().getHeaders() : Map.of();
		Send send = Routes.send(this.destinations.get(), this.template.nullSafeExchange(exchange),
				this.template.nullSafeRoutingKey(key), headers);
		if (send != null) {
			send.end(failure);
		}
	}

}
