package io.praval.internal.amqp;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Supplier;

import io.praval.internal.Fields;
import io.praval.internal.handoff.Arrivals;
import io.praval.internal.handoff.BeforeListenersStart;
import org.aopalliance.aop.Advice;

import org.springframework.amqp.rabbit.config.AbstractRabbitListenerContainerFactory;
import org.springframework.amqp.rabbit.config.ContainerCustomizer;
import org.springframework.amqp.rabbit.listener.AbstractMessageListenerContainer;
import org.springframework.amqp.rabbit.listener.RabbitListenerEndpointRegistry;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.util.ObjectUtils;
import org.springframework.util.ReflectionUtils;

/**
 * Has every RabbitMQ listener container receive handoffs. Our advice comes last in the
 * chain, inside any retry, so that each attempt is a span.
 */
@SuppressWarnings({ "rawtypes", "unchecked" })
public final class HandoffContainers extends BeforeListenersStart {

	private final Advice advice;

	public HandoffContainers(ListableBeanFactory beans, Supplier<Arrivals> arrivals) {
		super(beans);
		this.advice = new HandoffListenerAdvice(arrivals);
	}

	@Override
	protected void instrumentContainers() {
		forEachBean(RabbitListenerEndpointRegistry.class,
				(registry) -> registry.getListenerContainers().forEach(this::instrument));
		forEachBean(AbstractMessageListenerContainer.class, this::instrument);
		forEachBean(AbstractRabbitListenerContainerFactory.class, this::instrumentLaterContainers);
	}

	private void instrumentLaterContainers(AbstractRabbitListenerContainerFactory factory) {
		ContainerCustomizer own = Fields.get(AbstractRabbitListenerContainerFactory.class, factory,
				"containerCustomizer");
		factory.setContainerCustomizer((container) -> {
			if (own != null) {
				own.configure(container);
			}
			guard(() -> instrument(container));
		});
	}

	private void instrument(Object candidate) {
		if (!(candidate instanceof AbstractMessageListenerContainer container)) {
			return;
		}
		Advice[] chain = Fields.get(AbstractMessageListenerContainer.class, container, "adviceChain");
		// By type, since a parent context's factory may have made the container.
		if (chain != null && Arrays.stream(chain).noneMatch(HandoffListenerAdvice.class::isInstance)) {
			container.setAdviceChain(ObjectUtils.addObjectToArray(chain, this.advice));
			// A container that is already initialized has built its chain, and must
			// again.
			Method build = Objects.requireNonNull(ReflectionUtils.findMethod(AbstractMessageListenerContainer.class,
					"initializeProxy", Object.class));
			ReflectionUtils.makeAccessible(build);
			ReflectionUtils.invokeMethod(build, container, Fields.require(container, "delegate", Object.class));
		}
	}

}
