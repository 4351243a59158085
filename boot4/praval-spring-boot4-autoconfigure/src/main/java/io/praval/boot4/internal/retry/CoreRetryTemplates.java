package io.praval.boot4.internal.retry;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;

import io.praval.internal.retry.FailedAttempt;

import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.core.retry.RetryListener;
import org.springframework.core.retry.RetryPolicy;
import org.springframework.core.retry.RetryState;
import org.springframework.core.retry.RetryTemplate;
import org.springframework.core.retry.Retryable;
import org.springframework.core.retry.support.CompositeRetryListener;

/**
 * Listens to Spring Framework's {@code RetryTemplate} beans, beside their own listener.
 */
public final class CoreRetryTemplates implements BeanPostProcessor {

	@Override
	public Object postProcessAfterInitialization(Object bean, String name) {
		// A test's mock has no listener.
		if (bean instanceof RetryTemplate template && template.getRetryListener() != null
				&& !(template.getRetryListener() instanceof Both)) {
			template.setRetryListener(new Both(template.getRetryListener(), new Reporter(name)));
		}
		return bean;
	}

	/**
	 * Marks a template that has our listener, since one can be a bean of many contexts.
	 */
	private static final class Both extends CompositeRetryListener {

		Both(RetryListener own, Reporter ours) {
			super(List.of(own, ours));
		}

	}

	private static final class Reporter implements RetryListener {

		private final Map<RetryState, Long> failedAt = Collections.synchronizedMap(new WeakHashMap<>());

		private final String beanName;

		Reporter(String beanName) {
			this.beanName = beanName;
		}

		@Override
		public void onRetryableExecution(RetryPolicy policy, Retryable<?> retryable, RetryState state) {
			if (!state.isSuccessful()) {
				this.failedAt.put(state, System.nanoTime());
			}
		}

		@Override
		public void beforeRetry(RetryPolicy policy, Retryable<?> retryable, RetryState state) {
			Long since = this.failedAt.remove(state);
			Duration backoff = (since != null) ? Duration.ofNanos(System.nanoTime() - since) : null;
			new FailedAttempt(this.beanName, state.getRetryCount(), state.getLastException(), backoff)
				.reportFromTemplate();
		}

	}

}
