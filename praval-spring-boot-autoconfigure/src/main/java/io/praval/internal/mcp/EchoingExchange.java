package io.praval.internal.mcp;

import java.util.Map;

import io.modelcontextprotocol.server.McpAsyncServerExchange;
import io.modelcontextprotocol.spec.McpLoggableSession;
import io.modelcontextprotocol.spec.McpSchema.CreateMessageRequest;
import io.modelcontextprotocol.spec.McpSchema.CreateMessageResult;
import io.modelcontextprotocol.spec.McpSchema.ElicitRequest;
import io.modelcontextprotocol.spec.McpSchema.ElicitResult;
import io.praval.internal.Fields;
import io.praval.internal.telemetry.Gaps;
import reactor.core.publisher.Mono;

/**
 * Sends a call's trace context back with the requests that its tool makes of the client.
 * Nothing else in the protocol tells the client which of its calls they belong to.
 */
final class EchoingExchange extends McpAsyncServerExchange {

	private final McpAsyncServerExchange exchange;

	private final Map<String, String> context;

	private final Gaps gaps;

	private EchoingExchange(McpAsyncServerExchange exchange, Map<String, String> context, Gaps gaps) {
		super(exchange.sessionId(), Fields.require(exchange, "session", McpLoggableSession.class),
				exchange.getClientCapabilities(), exchange.getClientInfo(), exchange.transportContext());
		this.exchange = exchange;
		this.context = context;
		this.gaps = gaps;
	}

	static McpAsyncServerExchange of(McpAsyncServerExchange exchange, Map<String, String> context, Gaps gaps) {
		try {
			return new EchoingExchange(exchange, context, gaps);
		}
		catch (RuntimeException | LinkageError ex) {
			gaps.fault("mcp_failed", ex);
			return exchange;
		}
	}

	@Override
	public Mono<CreateMessageResult> createMessage(CreateMessageRequest request) {
		return this.exchange.createMessage(TraceMeta.write(request, this.context, this.gaps));
	}

	@Override
	public Mono<ElicitResult> createElicitation(ElicitRequest request) {
		return this.exchange.createElicitation(TraceMeta.write(request, this.context, this.gaps));
	}

}
