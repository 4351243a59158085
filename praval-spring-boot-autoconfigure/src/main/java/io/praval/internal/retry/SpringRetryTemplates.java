package io.praval.internal.retry;

import java.time.Duration;

import io.praval.internal.Fields;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.retry.RetryCallback;
import org.springframework.retry.RetryContext;
import org.springframework.retry.RetryListener;
import org.springframework.retry.backoff.BackOffContext;
import org.springframework.retry.backoff.BackOffPolicy;
import org.springframework.retry.interceptor.MethodInvocationRetryCallback;
import org.springframework.retry.support.RetrySynchronizationManager;
import org.springframework.retry.support.RetryTemplate;

/**
 * Watches the back-off of Spring Retry's {@code RetryTemplate} beans. A listener hears of
 * every failure, but only the back-off policy is told that another attempt follows.
 */
public final class SpringRetryTemplates implements BeanPostProcessor {

	@Override
	public Object postProcessAfterInitialization(Object bean, String name) {
		if (bean instanceof RetryTemplate template) {
			BackOffPolicy own = Fields.get(RetryTemplate.class, template, "backOffPolicy");
			if (own != null && !(own instanceof Watched)) {
				Watched watched = new Watched(own, name);
				template.setBackOffPolicy(watched);
				template.registerListener(watched);
			}
		}
		return bean;
	}

	private record Watched(BackOffPolicy policy, String beanName) implements BackOffPolicy, RetryListener {

		/** Marks a {@code @Retryable} method's call, whose retries our advice has. */
		private static final String ANNOTATED = Watched.class.getName();

		@Override
		public <T, E extends Throwable> void onError(RetryContext context, RetryCallback<T, E> callback,
				Throwable failure) {
			if (callback instanceof MethodInvocationRetryCallback<?, ?> call
					&& Attempts.find(call.getInvocation()) != null) {
				context.setAttribute(ANNOTATED, true);
			}
		}

		@Override
		public @Nullable BackOffContext start(RetryContext context) {
			return this.policy.start(context);
		}

		@Override
		public void backOff(@Nullable BackOffContext backOff) {
			long start = System.nanoTime();
			this.policy.backOff(backOff);
			RetryContext context = RetrySynchronizationManager.getContext();
			// A stateful retry rethrows; whether anyone calls again is not known here.
			if (context != null && !context.hasAttribute(RetryContext.STATE_KEY) && !context.hasAttribute(ANNOTATED)) {
				new FailedAttempt(this.beanName, context.getRetryCount(), context.getLastThrowable(),
						Duration.ofNanos(System.nanoTime() - start))
					.reportFromTemplate();
			}
		}

	}

}
