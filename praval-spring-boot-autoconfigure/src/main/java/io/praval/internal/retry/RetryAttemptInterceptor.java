package io.praval.internal.retry;

import java.util.concurrent.CompletionStage;

import io.praval.internal.async.Carrier;
import io.praval.internal.boundary.ActiveBoundary;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;

import org.springframework.aop.ProxyMethodInvocation;
import org.springframework.util.ClassUtils;

/**
 * Sits just inside a library's retry advice, where it sees each attempt start and end.
 * The libraries' own listeners do not say whether a failure will be retried, or on which
 * caller's behalf. The "Retry" in its name keeps the method's own span inside it.
 */
final class RetryAttemptInterceptor implements MethodInterceptor {

	static final String FLUX = "reactor.core.publisher.Flux";

	private static final boolean REACTOR = ClassUtils.isPresent(FLUX, RetryAttemptInterceptor.class.getClassLoader());

	static final MethodInterceptor OUTER = new RetryAttemptInterceptor();

	/** Sits inside the method's own span, if it has one. */
	static final MethodInterceptor INNER = (invocation) -> {
		Attempts attempts = Attempts.find(invocation);
		if (attempts == null) {
			return invocation.proceed();
		}
		if (isReactive(invocation.getMethod().getReturnType())) {
			return ReactiveAttempts.inside(invocation.proceed(), attempts);
		}
		attempts.inside(ActiveBoundary.peek());
		return invocation.proceed();
	};

	private RetryAttemptInterceptor() {
	}

	@Override
	public @Nullable Object invoke(MethodInvocation invocation) throws Throwable {
		Attempts attempts = Attempts.of((ProxyMethodInvocation) invocation);
		if (isReactive(invocation.getMethod().getReturnType())) {
			return assemble(invocation, attempts);
		}
		Carrier carrier = CompletionStage.class.isAssignableFrom(invocation.getMethod().getReturnType())
				? attempts.carrier() : null;
		try (Carrier.Visit visit = (carrier != null) ? carrier.open() : null) {
			return attempt(invocation, attempts);
		}
	}

	private static @Nullable Object attempt(MethodInvocation invocation, Attempts attempts) throws Throwable {
		attempts.start(ActiveBoundary.peek());
		Object result = proceed(invocation, attempts);
		if (result instanceof CompletionStage<?> stage) {
			attempts.endWith(stage);
		}
		else {
			attempts.end(null);
		}
		return result;
	}

	/**
	 * Spring Retry repeats a reactive method only if its body throws; the others
	 * resubscribe.
	 */
	private static @Nullable Object assemble(MethodInvocation invocation, Attempts attempts) throws Throwable {
		attempts.subscribe(ActiveBoundary.peek());
		return ReactiveAttempts.around(proceed(invocation, attempts), attempts);
	}

	private static @Nullable Object proceed(MethodInvocation invocation, Attempts attempts) throws Throwable {
		try {
			return invocation.proceed();
		}
		catch (Throwable ex) {
			attempts.end(ex);
			throw ex;
		}
	}

	static boolean isReactive(Class<?> returnType) {
		return REACTOR && ReactiveAttempts.follows(returnType);
	}

}
