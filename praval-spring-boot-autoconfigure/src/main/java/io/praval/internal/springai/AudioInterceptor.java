package io.praval.internal.springai;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Set;

import io.praval.internal.Fields;
import io.praval.internal.boundary.ActiveBoundary;
import io.praval.internal.boundary.Boundary;
import io.praval.internal.boundary.ProviderBoundary;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;

import org.springframework.ai.model.Model;
import org.springframework.ai.model.ModelRequest;
import org.springframework.aop.SpringProxy;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.core.NativeDetector;
import org.springframework.util.ClassUtils;

/** Traces Spring AI 1.1's speech and transcription models, which have no observations. */
final class AudioInterceptor implements MethodInterceptor {

	private static final Set<String> CALLS = Set.of("call", "stream", "transcribe");

	private final Object model;

	private final String operation;

	private AudioInterceptor(Object model, String operation) {
		this.model = model;
		this.operation = operation;
	}

	static Object proxyIfUnobserved(Object bean) {
		Class<?> type = bean.getClass();
		// One without options is a mock, which must stay itself.
		if (!(bean instanceof Model) || NativeDetector.inNativeImage() || !type.getName().startsWith(Slots.LIBRARY)
				|| bean instanceof SpringProxy || Modifier.isFinal(type.getModifiers())
				|| Fields.find(bean, "observationRegistry", Object.class) != null
				|| Fields.find(bean, "defaultOptions", Object.class) == null) {
			return bean;
		}
		// By name, so that a version without these interfaces still starts.
		for (Class<?> implemented : ClassUtils.getAllInterfaces(bean)) {
			String name = implemented.getSimpleName();
			if (name.equals("TextToSpeechModel") || name.equals("TranscriptionModel")) {
				ProxyFactory proxy = new ProxyFactory(bean);
				proxy.setProxyTargetClass(true);
				proxy.addAdvice(
						new AudioInterceptor(bean, name.equals("TextToSpeechModel") ? "speech" : "transcription"));
				return proxy.getProxy(type.getClassLoader());
			}
		}
		return bean;
	}

	@Override
	public @Nullable Object invoke(MethodInvocation invocation) throws Throwable {
		Method method = invocation.getMethod();
		Boundary current = ActiveBoundary.peek();
		if (current == null || (current.run() == null && !current.isPending()) || !CALLS.contains(method.getName())) {
			return invocation.proceed();
		}
		ProviderBoundary provider = current.engine()
			.provider(Providers.name(this.model), requestedModel(invocation.getArguments()));
		provider.operation(this.operation);
		// Neither audio nor what was said in it is captured.
		provider.readResultsWith((boundary, result) -> null);
		Attempts.watch(provider);
		return provider.call(invocation::proceed, method.getReturnType(), method.getReturnType() == Flux.class);
	}

	private @Nullable String requestedModel(@Nullable Object[] arguments) {
		for (Object argument : arguments) {
			String named = Providers
				.modelIn((argument instanceof ModelRequest<?> request) ? request.getOptions() : argument);
			if (named != null) {
				return named;
			}
		}
		return Providers.modelIn(Fields.find(this.model, "defaultOptions", Object.class));
	}

}
