package io.praval.internal.langchain4j;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Objects;
import java.util.stream.Stream;

import io.praval.internal.Fields;
import io.praval.internal.aop.BoundaryAdvisor;
import org.jspecify.annotations.Nullable;

import org.springframework.aop.Advisor;
import org.springframework.aop.framework.Advised;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.util.ReflectionUtils;

/**
 * An object with tools that has a proxy only because of us. LangChain4j finds no method
 * that an interface proxy lacks, and calls a private one on a class proxy itself, whose
 * fields are empty. So it is given the target, and the calls that the proxy can take are
 * then sent back through it.
 *
 * @param proxy what applies our annotations
 * @param target what the application would have without us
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

	/** If it is one of the target's, makes the executor call the proxy instead. */
	void redirect(Object executor) {
		Method method = Fields.find(executor, "methodToInvoke", Method.class);
		Method advised = (method != null && Fields.find(executor, "object", Object.class) == this.target)
				? onProxy(method) : null;
		if (advised != null) {
			Fields.replace(executor, "methodToInvoke", Method.class, (original) -> advised);
			Fields.replace(executor, "object", Object.class, (original) -> this.proxy);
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
