package io.praval.internal.langchain4j;

import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

import io.praval.internal.Fields;
import org.aopalliance.intercept.MethodInterceptor;
import org.jspecify.annotations.Nullable;

import org.springframework.aop.framework.AopConfigException;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/** Makes proxies that can stand wherever their target did. */
final class Proxies {

	private Proxies() {
	}

	/**
	 * A proxy with the target's interfaces, for a place that is declared as one of them.
	 */
	static Object ofInterfaces(Object target, MethodInterceptor interceptor) {
		return factory(target, interceptor).getProxy(loaderFor(target.getClass()));
	}

	/**
	 * A proxy that keeps the target's class, or null if that would change what it does.
	 */
	static @Nullable Object ofSameType(Object target, MethodInterceptor interceptor) {
		Class<?> type = ClassUtils.getUserClass(target);
		if (!canBeNamed(type)) {
			return ofInterfaces(target, interceptor);
		}
		if (!canBeSubclassed(type)) {
			return null;
		}
		ProxyFactory factory = factory(target, interceptor);
		factory.setProxyTargetClass(true);
		Object proxy;
		try {
			proxy = factory.getProxy(loaderFor(target.getClass()));
		}
		catch (AopConfigException ex) {
			return null;
		}
		// InMemoryEmbeddingStore.merge, for one, reads a field of the store it is given.
		Fields.matching(type, Proxies::isReadableByOthers)
			.forEach((field) -> ReflectionUtils.setField(field, proxy, ReflectionUtils.getField(field, target)));
		return proxy;
	}

	/** The class that {@link #ofSameType} would generate, or else the given one. */
	static Class<?> subclassFor(Class<?> targetClass, MethodInterceptor interceptor) {
		Class<?> type = ClassUtils.getUserClass(targetClass);
		if (type.isInterface() || !canBeNamed(type) || !canBeSubclassed(type)) {
			return targetClass;
		}
		ProxyFactory factory = new ProxyFactory(ClassUtils.getAllInterfacesForClass(targetClass));
		factory.setTargetClass(targetClass);
		factory.addInterface(Traced.class);
		factory.addAdvice(interceptor);
		factory.setProxyTargetClass(true);
		return factory.getProxyClass(loaderFor(targetClass));
	}

	/** The object behind all of Spring's proxies. */
	static Object targetOf(Object candidate) {
		Object target = AopProxyUtils.getSingletonTarget(candidate);
		return (target != null) ? targetOf(target) : candidate;
	}

	private static ProxyFactory factory(Object target, MethodInterceptor interceptor) {
		ProxyFactory factory = new ProxyFactory(target);
		factory.addInterface(Traced.class);
		factory.addAdvice(interceptor);
		return factory;
	}

	/**
	 * The target's loader if it sees our classes, as that of an application under
	 * DevTools does.
	 */
	private static ClassLoader loaderFor(Class<?> target) {
		ClassLoader loader = target.getClassLoader();
		return ClassUtils.isVisible(Traced.class, loader) ? loader : Traced.class.getClassLoader();
	}

	/** Whether the application can ask for an object by this class. */
	static boolean canBeNamed(Class<?> type) {
		boolean librarysOwn = type.getName().startsWith("dev.langchain4j.") && !Modifier.isPublic(type.getModifiers());
		return !(librarysOwn || type.isSynthetic() || type.isAnonymousClass() || Proxy.isProxyClass(type));
	}

	private static boolean canBeSubclassed(Class<?> type) {
		List<Member> obstacles = new ArrayList<>();
		ReflectionUtils.doWithFields(type, obstacles::add, (field) -> isReadableByOthers(field) && !isFinal(field));
		ReflectionUtils.doWithMethods(type, obstacles::add, (method) -> method.getDeclaringClass() != Object.class
				&& isReadableByOthers(method) && isFinal(method));
		return obstacles.isEmpty() && !Modifier.isFinal(type.getModifiers()) && !type.isSealed()
				&& Stream.of(type.getDeclaredConstructors())
					.anyMatch((made) -> !Modifier.isPrivate(made.getModifiers()));
	}

	private static boolean isReadableByOthers(Member member) {
		return (member.getModifiers() & (Modifier.PRIVATE | Modifier.PROTECTED | Modifier.STATIC)) == 0;
	}

	private static boolean isFinal(Member member) {
		return Modifier.isFinal(member.getModifiers());
	}

}
