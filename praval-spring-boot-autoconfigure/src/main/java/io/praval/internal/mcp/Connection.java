package io.praval.internal.mcp;

import java.net.URI;
import java.util.Objects;
import java.util.function.Supplier;

import io.modelcontextprotocol.client.McpAsyncClient;
import io.modelcontextprotocol.spec.McpSchema.InitializeResult;
import io.praval.internal.Fields;
import io.praval.internal.boundary.Boundaries;
import io.praval.internal.boundary.ToolBoundary;
import org.jspecify.annotations.Nullable;

import org.springframework.aop.framework.AopProxyUtils;

/** What all the calls of one client share. */
record Connection(McpAsyncClient client, @Nullable String networkTransport, @Nullable URI server, OpenCalls open,
		Supplier<@Nullable Boundaries> engine) {

	/** Takes either kind of client, also behind a proxy of the application's. */
	static Connection of(Object client, Supplier<@Nullable Boundaries> engine) {
		Object target = Objects.requireNonNullElse(AopProxyUtils.getSingletonTarget(client), client);
		McpAsyncClient core = (target instanceof McpAsyncClient async) ? async
				: Fields.require(target, "delegate", McpAsyncClient.class);
		Object transport = Fields.require(core, "transport", Object.class);
		return new Connection(core, ToolSpans.networkTransport(transport), Fields.find(transport, "baseUri", URI.class),
				OpenCalls.of(core), engine);
	}

	void describe(ToolBoundary tool) {
		ToolSpans.describe(tool, this.networkTransport);
		if (this.server != null) {
			long usualPort = "https".equals(this.server.getScheme()) ? 443 : 80;
			tool.put("server.address", this.server.getHost());
			tool.put("server.port", (this.server.getPort() != -1) ? this.server.getPort() : usualPort);
		}
	}

	/** Not known before the first call, which may be what opens the session. */
	@Nullable String protocolVersion() {
		InitializeResult session = this.client.getCurrentInitializationResult();
		return (session != null) ? session.protocolVersion() : null;
	}

}
