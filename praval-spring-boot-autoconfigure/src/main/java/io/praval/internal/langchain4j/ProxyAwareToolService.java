package io.praval.internal.langchain4j;

import java.util.Collection;
import java.util.Collections;

import dev.langchain4j.service.tool.ToolService;

/**
 * Finds the tools behind our proxies, also with the adapter off. So it uses only what
 * {@link LibraryVersion#hasToolHook()} asks for.
 */
class ProxyAwareToolService extends ToolService {

	/** Typed as the library's class, so that a caller can be loaded without this one. */
	static ToolService create() {
		return new ProxyAwareToolService();
	}

	@Override
	public void tools(Collection<Object> objects) {
		for (Object object : objects) {
			ProxiedTools proxied = ProxiedTools.of(ToolBeanPostProcessor.withProxy(object));
			super.tools(Collections.singletonList((proxied != null) ? proxied.target() : object));
			if (proxied != null) {
				toolExecutors().values().forEach(proxied::redirect);
			}
		}
	}

}
