package io.praval.internal.retry;

import org.jspecify.annotations.Nullable;

import org.springframework.aop.framework.Advised;
import org.springframework.aot.hint.MemberCategory;
import org.springframework.aot.hint.RuntimeHints;
import org.springframework.aot.hint.RuntimeHintsRegistrar;

/** Tells Spring AOT what the retry adapters reflect on. */
public final class RetryHints implements RuntimeHintsRegistrar {

	@Override
	public void registerHints(RuntimeHints hints, @Nullable ClassLoader classLoader) {
		hints.reflection()
			// A proxy passes calls of these methods on by reflection.
			.registerType(Advised.class, MemberCategory.INVOKE_PUBLIC_METHODS)
			.registerTypeIfPresent(classLoader, RetryAttemptInterceptor.FLUX)
			.registerTypeIfPresent(classLoader, RetryPointcut.RESILIENCE4J, MemberCategory.INVOKE_PUBLIC_METHODS)
			.registerTypeIfPresent(classLoader, "org.springframework.retry.support.RetryTemplate",
					(type) -> type.withField("backOffPolicy"));
	}

}
