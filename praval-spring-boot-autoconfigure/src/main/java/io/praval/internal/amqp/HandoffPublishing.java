package io.praval.internal.amqp;

import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.observation.ObservationCollector;
import com.rabbitmq.client.observation.ObservationCollector.PublishCall;
import io.praval.internal.handoff.Destinations;
import io.praval.internal.handoff.Send;
import org.jspecify.annotations.Nullable;

import org.springframework.amqp.core.MessageProperties;
import org.springframework.aop.support.AopUtils;

/**
 * Makes handoffs of what a run publishes, as a proxy of the client's observation
 * collector, whose signatures differ between versions. The headers are added last of all,
 * and the application's own message is not touched.
 */
final class HandoffPublishing implements InvocationHandler {

	private final ObservationCollector collector;

	private final Supplier<Destinations> destinations;

	private HandoffPublishing(ObservationCollector collector, Supplier<Destinations> destinations) {
		this.collector = collector;
		this.destinations = destinations;
	}

	/** A collector that makes handoffs too; the given one if it does already. */
	static ObservationCollector around(ObservationCollector collector, Supplier<Destinations> destinations) {
		if (Proxy.isProxyClass(collector.getClass())
				&& Proxy.getInvocationHandler(collector) instanceof HandoffPublishing) {
			return collector;
		}
		return (ObservationCollector) Proxy.newProxyInstance(ObservationCollector.class.getClassLoader(),
				new Class<?>[] { ObservationCollector.class }, new HandoffPublishing(collector, destinations));
	}

	static Map<String, Object> headers(AMQP.BasicProperties properties) {
		return Objects.requireNonNullElse(properties.getHeaders(), Collections.emptyMap());
	}

	@Override
	public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
		if (method.getParameterCount() > 1 && arguments[0] instanceof PublishCall wire
				&& arguments[1] instanceof AMQP.Basic.Publish command) {
			arguments[0] = (PublishCall) (properties) -> publish(wire, command, properties);
		}
		return AopUtils.invokeJoinpointUsingReflection(this.collector, method, arguments);
	}

	private void publish(PublishCall wire, AMQP.Basic.Publish command, AMQP.BasicProperties properties)
			throws IOException {
		UnreachedBroker.reached();
		Map<String, Object> own = headers(properties);
		// Several bodies packed into one message may come from several runs.
		Send send = own.containsKey(MessageProperties.SPRING_BATCH_FORMAT) ? null
				: Routes.send(this.destinations.get(), command.getExchange(), command.getRoutingKey(), own);
		if (send == null) {
			wire.publish(properties);
			return;
		}
		AMQP.BasicProperties handoff = properties.builder().headers(merge(own, send)).build();
		boolean confirmed = ConfirmingChannel.endsOnConfirm(send);
		send.call(() -> {
			wire.publish(handoff);
			return handoff;
		});
		if (!confirmed) {
			send.end(null);
		}
	}

	private static Map<String, Object> merge(Map<String, Object> own, Send send) {
		if (own.isEmpty()) {
			// The client makes a copy of its own.
			return Collections.unmodifiableMap(send.headers());
		}
		Map<String, Object> headers = new HashMap<>(send.headers());
		own.forEach((name, value) -> {
			if (!send.replaces(name)) {
				headers.put(name, value);
			}
		});
		return headers;
	}

}
