package io.praval.internal.amqp;

import java.util.List;
import java.util.function.Supplier;

import io.praval.internal.handoff.Arrivals;
import io.praval.internal.handoff.Handoffs;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;

import org.springframework.amqp.core.Message;
import org.springframework.amqp.core.MessageProperties;

/** Receives handoffs around a listener container's call with a message or a batch. */
final class HandoffListenerAdvice implements MethodInterceptor {

	private final Supplier<Arrivals> arrivals;

	HandoffListenerAdvice(Supplier<Arrivals> arrivals) {
		this.arrivals = arrivals;
	}

	@Override
	public @Nullable Object invoke(MethodInvocation call) throws Throwable {
		Object delivered = call.getArguments()[1];
		Arrivals arrivals = this.arrivals.get();
		for (Object message : (delivered instanceof List<?> batch) ? batch : List.of(delivered)) {
			MessageProperties properties = ((Message) message).getMessageProperties();
			arrivals.add(Routes.SYSTEM,
					Routes.destination(properties.getReceivedExchange(), properties.getReceivedRoutingKey()),
					Handoffs.reader(properties.getHeaders()));
		}
		arrivals.enter();
		try {
			Object result = call.proceed();
			arrivals.end(null);
			return result;
		}
		catch (Throwable ex) {
			arrivals.end(ex);
			throw ex;
		}
	}

}
