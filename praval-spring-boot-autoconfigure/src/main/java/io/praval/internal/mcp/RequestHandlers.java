package io.praval.internal.mcp;

import java.lang.reflect.Field;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;

import io.modelcontextprotocol.server.McpStatelessServerHandler;
import io.modelcontextprotocol.spec.McpServerSession;
import io.modelcontextprotocol.spec.McpServerTransportProviderBase;
import io.modelcontextprotocol.spec.McpStatelessServerTransport;
import io.modelcontextprotocol.spec.McpStreamableServerSession;
import io.praval.internal.Fields;
import org.jspecify.annotations.Nullable;

import org.springframework.util.Assert;
import org.springframework.util.ReflectionUtils;

/**
 * Finds a server's table of request handlers, which all its sessions share. The server
 * keeps no reference to it, but hands it to its transport.
 */
final class RequestHandlers {

	/** A transport that another decorates may refer back to it. */
	private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());

	private RequestHandlers() {
	}

	@SuppressWarnings("unchecked")
	static Map<String, Object> of(Object transport) {
		Object holder = new RequestHandlers().holderIn(transport);
		Assert.state(holder != null, () -> transport.getClass().getName() + " holds no session factory");
		return Fields.require(holder, "requestHandlers", Map.class);
	}

	private @Nullable Object holderIn(Object transport) {
		if (!this.seen.add(transport)) {
			return null;
		}
		for (Field field : Fields.matching(transport.getClass(), (any) -> true)) {
			Object holder = asHolder(ReflectionUtils.getField(field, transport));
			if (holder != null) {
				return holder;
			}
		}
		return null;
	}

	private @Nullable Object asHolder(@Nullable Object value) {
		if (value instanceof McpServerSession || value instanceof McpStreamableServerSession.Factory
				|| value instanceof McpStatelessServerHandler) {
			return value;
		}
		if (value instanceof McpServerSession.Factory factory) {
			// Only a lambda, but a session that is never used shows what it captured.
			return factory.create(null);
		}
		boolean decorated = value instanceof McpServerTransportProviderBase
				|| value instanceof McpStatelessServerTransport;
		return (value != null && decorated) ? holderIn(value) : null;
	}

}
