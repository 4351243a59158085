package io.praval.internal.langchain4j;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

import dev.langchain4j.service.tool.AiServiceTool;
import dev.langchain4j.service.tool.DefaultToolExecutor;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.langchain4j.service.tool.ToolService;
import io.praval.internal.aop.BoundaryAdvisor;
import org.jspecify.annotations.Nullable;

import org.springframework.aop.Advisor;
import org.springframework.aop.framework.Advised;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.util.ReflectionUtils;

/**
 * An object with tools that is behind a proxy only because of us. LangChain4j finds no
 * method that an interface proxy lacks, and calls a private one on a class proxy itself,
 * whose fields are empty. So it is given the target, and the calls that the proxy can
 * take are then sent back through it.
 *
 * @param proxy what the application has
 * @param target what it would have without us
 */
record ProxiedTools(Object proxy, Object target) {

	/**
	 * Null for any other object: the application's own proxy may be there to hide tools.
	 */
	static @Nullable ProxiedTools of(@Nullable Object candidate) {
		if (candidate instanceof ProxiedTools tools) {
			return tools;
		}
		Object target = candidate;
		while (target instanceof Advised layer && isOurs(layer)) {
			target = AopProxyUtils.getSingletonTarget(layer);
		}
		return (candidate != null && target != null && target != candidate) ? new ProxiedTools(candidate, target)
				: null;
	}

	/** Replaces the target's executors, so that our advice still applies. */
	void callThroughProxy(Map<String, ToolExecutor> executors) {
		for (AiServiceTool tool : ToolService.findTools(this.target)) {
			Method original = ((DefaultToolExecutor) tool.toolExecutor()).originalMethod();
			Method advised = onProxy(original);
			if (advised != null) {
				executors.put(tool.name(),
						DefaultToolExecutor.builder()
							.object(this.proxy)
							.originalMethod(original)
							.methodToInvoke(advised)
							.wrapToolArgumentsExceptions(true)
							.propagateToolExecutionExceptions(true)
							.build());
			}
		}
	}

	private @Nullable Method onProxy(Method method) {
		if (Modifier.isPrivate(method.getModifiers()) || Modifier.isFinal(method.getModifiers())) {
			return null;
		}
		return Stream.concat(Stream.of(method.getDeclaringClass()), Stream.of(this.proxy.getClass().getInterfaces()))
			.filter((type) -> type.isInstance(this.proxy))
			.map((type) -> ReflectionUtils.findMethod(type, method.getName(), method.getParameterTypes()))
			.filter(Objects::nonNull)
			.findFirst()
			.orElse(null);
	}

	private static boolean isOurs(Advised proxy) {
		Advisor[] advisors = proxy.getAdvisors();
		return advisors.length == 1
				&& (advisors[0] instanceof BoundaryAdvisor || advisors[0].getAdvice() instanceof ComponentInterceptor);
	}

}
