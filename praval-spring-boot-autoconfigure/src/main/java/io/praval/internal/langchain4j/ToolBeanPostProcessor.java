package io.praval.internal.langchain4j;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

import dev.langchain4j.agent.tool.ToolSpecifications;
import io.praval.internal.Fields;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

import org.springframework.aop.framework.Advised;
import org.springframework.aop.support.AopUtils;
import org.springframework.beans.factory.config.BeanPostProcessor;

/** Keeps our proxies from changing a bean's tools, whether or not the adapter is on. */
public final class ToolBeanPostProcessor implements BeanPostProcessor, AutoCloseable {

	/** The starter's factory of an {@code @AiService}, which is not public. */
	static final String FACTORY = "dev.langchain4j.service.spring.AiServiceFactory";

	private static final Logger logger = LoggerFactory.getLogger("praval");

	/** By post-processor and bean name. Static, as LangChain4j's hook for tools is. */
	private static final Map<List<Object>, ProxiedTools> WITHHELD = new ConcurrentHashMap<>();

	/** The proxy that was withheld from this bean, or else the bean. */
	static Object withProxy(Object bean) {
		for (ProxiedTools tools : WITHHELD.values()) {
			if (tools.target() == bean) {
				return tools.proxy();
			}
		}
		return bean;
	}

	/**
	 * The starter treats any proxied bean apart: it drops private and inherited tools,
	 * ignores their return behaviour and goes round the error handling. So it is handed
	 * {@link ProxiedTools}, which it passes on to {@link ProxyAwareToolService}.
	 */
	@Override
	public Object postProcessBeforeInitialization(Object bean, String name) {
		if (bean.getClass().getName().equals(FACTORY) && LibraryVersion.hasToolHook()
				&& TracedContextFactory.isInUse()) {
			Fields.replace(bean, "tools", List.class,
					(tools) -> ((List<?>) tools).stream().map(ToolBeanPostProcessor::handOver).toList());
		}
		return bean;
	}

	/**
	 * Older versions see no annotation through a proxy, and {@link ToolSpecifications}
	 * has no hook. There the application gets the bean itself.
	 */
	@Override
	public Object postProcessAfterInitialization(Object bean, String name) {
		ProxiedTools tools = (bean instanceof Advised && LibraryVersion.missing() != null) ? ProxiedTools.of(bean)
				: null;
		if (tools == null || toolsOf(bean) >= toolsOf(tools.target())) {
			return bean;
		}
		if (WITHHELD.put(List.of(this, name), tools) == null) {
			logger.warn("This LangChain4j would find no @Tool on a proxy, so the bean '{}' gets none, and its Praval "
					+ "annotations apply at most to the tools that an AI service calls. Move its other annotated "
					+ "methods to another bean, or use LangChain4j 1.24.", name);
		}
		return tools.target();
	}

	@Override
	public void close() {
		WITHHELD.keySet().removeIf((key) -> key.get(0) == this);
	}

	private static int toolsOf(Object bean) {
		try {
			return ToolSpecifications.toolSpecificationsFrom(bean).size();
		}
		catch (RuntimeException | LinkageError ex) {
			// The application meets this itself if it uses these tools.
			return 0;
		}
	}

	private static Object handOver(Object tools) {
		ProxiedTools proxied = ProxiedTools.of(tools);
		// Under ours there may be a proxy that the starter would have met anyway.
		return (proxied != null && !AopUtils.isAopProxy(proxied.target())) ? proxied : tools;
	}

}
