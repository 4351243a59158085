package io.praval.internal.retry;

import io.github.resilience4j.core.EventConsumer;
import io.github.resilience4j.retry.Retry;
import io.github.resilience4j.retry.RetryRegistry;
import io.github.resilience4j.retry.event.RetryOnRetryEvent;
import io.praval.internal.boundary.ActiveBoundary;
import io.praval.internal.boundary.Boundary;

import org.springframework.aop.interceptor.ExposeInvocationInterceptor;
import org.springframework.beans.factory.config.BeanPostProcessor;

/** Listens to every {@code Retry} that is a bean or belongs to a registry that is one. */
public final class Resilience4jRetries implements BeanPostProcessor {

	private static final String BLOCKING = "io.github.resilience4j.retry.internal.RetryImpl$ContextImpl";

	private static final String ASYNCHRONOUS = "io.github.resilience4j.retry.internal.RetryImpl$AsyncContextImpl";

	/**
	 * Resilience4j keeps its consumers in a set, so one instance is never added twice.
	 */
	private final EventConsumer<RetryOnRetryEvent> consumer = this::report;

	private final RetryPointcut annotated;

	public Resilience4jRetries(RetriedMethods methods) {
		this.annotated = methods.pointcut;
	}

	@Override
	public Object postProcessAfterInitialization(Object bean, String name) {
		// A test's mock has no publisher.
		if (bean instanceof RetryRegistry registry && registry.getEventPublisher() != null) {
			registry.getEventPublisher()
				.onEntryAdded((event) -> listenTo(event.getAddedEntry()))
				.onEntryReplaced((event) -> listenTo(event.getNewEntry()));
			registry.getAllRetries().forEach(this::listenTo);
		}
		else if (bean instanceof Retry retry && retry.getEventPublisher() != null) {
			listenTo(retry);
		}
		return bean;
	}

	private void listenTo(Retry retry) {
		retry.getEventPublisher().onRetry(this.consumer);
	}

	private void report(RetryOnRetryEvent event) {
		Boundary boundary = ActiveBoundary.peek();
		if (boundary != null && !isAnnotatedCall(event)) {
			new FailedAttempt(event.getName(), event.getNumberOfRetryAttempts(), event.getLastThrowable(),
					event.getWaitInterval())
				.reportIn(boundary);
		}
	}

	/** The annotation uses the same registry, and our advice has its retries already. */
	private boolean isAnnotatedCall(RetryOnRetryEvent event) {
		// Nothing ties the event of a future or publisher to its call.
		if (this.annotated.mayRetryAsynchronouslyWith(event.getName()) && !isBlockingRetry()) {
			return true;
		}
		try {
			// A fallback also runs between attempts, but has failures of its own.
			Attempts attempts = Attempts.find(ExposeInvocationInterceptor.currentInvocation());
			return attempts != null && attempts.hasJustEndedWith(event.getLastThrowable());
		}
		catch (IllegalStateException noInvocation) {
			return false;
		}
	}

	/** The event does not say, but the context that publishes it is on the stack. */
	private static boolean isBlockingRetry() {
		return StackWalker.getInstance()
			.walk((frames) -> frames.map(StackWalker.StackFrame::getClassName)
				.filter((type) -> type.equals(BLOCKING) || type.equals(ASYNCHRONOUS))
				.findFirst())
			.filter(BLOCKING::equals)
			.isPresent();
	}

}
