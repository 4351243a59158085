package io.praval.internal.retry;

import java.lang.reflect.Method;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;

import org.jspecify.annotations.Nullable;

import org.springframework.aop.support.AopUtils;
import org.springframework.aop.support.StaticMethodMatcherPointcut;
import org.springframework.core.annotation.MergedAnnotation;
import org.springframework.core.annotation.MergedAnnotations;
import org.springframework.core.annotation.MergedAnnotations.SearchStrategy;
import org.springframework.util.StringValueResolver;

/** Matches the methods that have a retry library's annotation, or whose class has. */
final class RetryPointcut extends StaticMethodMatcherPointcut {

	static final String RESILIENCE4J = "io.github.resilience4j.retry.annotation.Retry";

	private static final List<String> ANNOTATIONS = List.of(RESILIENCE4J,
			"org.springframework.retry.annotation.Retryable", "org.springframework.resilience.annotation.Retryable");

	private final Set<String> asynchronousInstances = ConcurrentHashMap.newKeySet();

	private final StringValueResolver placeholders;

	RetryPointcut(StringValueResolver placeholders) {
		this.placeholders = placeholders;
	}

	@Override
	public boolean matches(Method method, Class<?> targetClass) {
		MergedAnnotation<?> annotation = find(MergedAnnotations
			.from(AopUtils.getMostSpecificMethod(method, targetClass), SearchStrategy.TYPE_HIERARCHY));
		annotation = (annotation != null) ? annotation
				: find(MergedAnnotations.from(targetClass, SearchStrategy.TYPE_HIERARCHY));
		if (annotation != null && annotation.getType().getName().equals(RESILIENCE4J)
				&& isAsynchronous(method.getReturnType())) {
			this.asynchronousInstances
				.add(String.valueOf(this.placeholders.resolveStringValue(annotation.getString("name"))));
		}
		return annotation != null;
	}

	/**
	 * Whether a matched method that returns a future or publisher may use this
	 * Resilience4j instance. A name that is an expression may stand for any.
	 */
	boolean mayRetryAsynchronouslyWith(String instance) {
		return this.asynchronousInstances.stream()
			.anyMatch((name) -> name.equals(instance) || name.startsWith("#") || name.startsWith("@"));
	}

	private static boolean isAsynchronous(Class<?> type) {
		return CompletionStage.class.isAssignableFrom(type) || RetryAttemptInterceptor.isReactive(type);
	}

	private static @Nullable MergedAnnotation<?> find(MergedAnnotations annotations) {
		return ANNOTATIONS.stream().filter(annotations::isPresent).findFirst().map(annotations::get).orElse(null);
	}

}
