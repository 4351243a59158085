package io.praval.internal.langchain4j;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

import io.praval.internal.Text;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

import org.springframework.beans.factory.config.SmartInstantiationAwareBeanPostProcessor;
import org.springframework.util.ClassUtils;

/**
 * Traces LangChain4j's models, retrievers and stores that are beans, keeping their types.
 */
public final class ComponentPostProcessor implements SmartInstantiationAwareBeanPostProcessor {

	private static final Logger logger = LoggerFactory.getLogger("praval");

	/** Beans in a cycle, which were proxied before they were ready. */
	private final Set<String> proxiedEarly = ConcurrentHashMap.newKeySet();

	/**
	 * What {@code praval.proxy} makes of an object: itself, unless it is such a
	 * component.
	 */
	static Object trace(Object candidate) {
		Class<?> type = ClassUtils.getUserClass(candidate);
		Class<?> traced = tracedTypeOf(type);
		if (traced == null) {
			return candidate;
		}
		// A lambda's class has a name that changes from one start to the next.
		return trace(candidate, (Proxies.canBeNamed(type) ? type : traced).getSimpleName());
	}

	/** Called by Spring AOT, since a native image cannot make a class as it runs. */
	@Override
	public Class<?> determineBeanType(Class<?> type, String name) {
		// There is no bean yet, and of the interceptor only its class matters here.
		return (tracedTypeOf(type) != null) ? Proxies.subclassFor(type, new ComponentInterceptor(type, name)) : type;
	}

	@Override
	public Object getEarlyBeanReference(Object bean, String name) {
		this.proxiedEarly.add(name);
		return trace(bean, name);
	}

	@Override
	public Object postProcessAfterInitialization(Object bean, String name) {
		HeldModels.watchIn(Proxies.targetOf(bean));
		return this.proxiedEarly.remove(name) ? bean : trace(bean, name);
	}

	private static Object trace(Object candidate, String name) {
		if (candidate instanceof Traced || tracedTypeOf(candidate.getClass()) == null) {
			return candidate;
		}
		Object proxy = Proxies.ofSameType(HiddenParts.trace(candidate),
				new ComponentInterceptor(candidate, Text.kebab(name)));
		if (proxy == null) {
			logger.warn("Calls on '{}' are traced only inside an AI service, because a proxy cannot stand in for {}: "
					+ "it is final, or has a final method, only private constructors or a field that others can change; "
					+ "or this is a native image, and its bean is not declared with that class.", name,
					candidate.getClass().getName());
		}
		return (proxy != null) ? proxy : candidate;
	}

	private static @Nullable Class<?> tracedTypeOf(Class<?> type) {
		if (!LibraryTypes.include(type)) {
			return null;
		}
		return ComponentInterceptor.TYPES.stream()
			.filter((traced) -> traced.isAssignableFrom(type))
			.findFirst()
			.orElse(null);
	}

}
