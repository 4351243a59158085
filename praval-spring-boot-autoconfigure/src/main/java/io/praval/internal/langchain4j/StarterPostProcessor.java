package io.praval.internal.langchain4j;

import java.util.List;

import org.springframework.aop.support.AopUtils;
import org.springframework.beans.DirectFieldAccessor;
import org.springframework.beans.factory.config.BeanPostProcessor;

/**
 * Keeps our proxies from changing the tools of an {@code @AiService}. LangChain4j's
 * starter treats any proxied bean apart: it drops private and inherited tools, ignores
 * their return behaviour and goes round the error handling. So it is handed
 * {@link ProxiedTools}, which it passes on to {@link TracedToolService} as they are.
 */
public final class StarterPostProcessor implements BeanPostProcessor {

	/** By name, since the class is not public. */
	static final String FACTORY = "dev.langchain4j.service.spring.AiServiceFactory";

	private static final String TOOLS = "tools";

	@Override
	public Object postProcessBeforeInitialization(Object bean, String name) {
		if (bean.getClass().getName().equals(FACTORY) && TracedContextFactory.isInUse()) {
			DirectFieldAccessor fields = new DirectFieldAccessor(bean);
			if (fields.isReadableProperty(TOOLS) && fields.getPropertyValue(TOOLS) instanceof List<?> tools) {
				fields.setPropertyValue(TOOLS, tools.stream().map(StarterPostProcessor::handOver).toList());
			}
		}
		return bean;
	}

	private static Object handOver(Object tools) {
		ProxiedTools proxied = ProxiedTools.of(tools);
		// Under ours there may be a proxy that the starter would have met anyway.
		return (proxied != null && !AopUtils.isAopProxy(proxied.target())) ? proxied : tools;
	}

}
