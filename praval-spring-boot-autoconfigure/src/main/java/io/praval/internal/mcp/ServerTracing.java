package io.praval.internal.mcp;

import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.server.McpAsyncServerExchange;
import io.modelcontextprotocol.server.McpRequestHandler;
import io.modelcontextprotocol.server.McpStatelessRequestHandler;
import io.modelcontextprotocol.spec.McpSchema;
import io.praval.internal.Fields;
import io.praval.internal.boundary.Boundaries;
import io.praval.internal.boundary.ToolBoundary;
import io.praval.observation.PravalObservationDocumentation.SpanKind;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * Stands in for a server's {@code tools/call} handler. From there it also sees tools
 * added later, unknown tools, and input or output that fails its schema.
 */
final class ServerTracing implements McpRequestHandler<Object>, McpStatelessRequestHandler<Object> {

	private final Object handler;

	private final Supplier<@Nullable Boundaries> engine;

	private final @Nullable String networkTransport;

	private ServerTracing(Object handler, Supplier<@Nullable Boundaries> engine, @Nullable String networkTransport) {
		this.handler = handler;
		this.engine = engine;
		this.networkTransport = networkTransport;
	}

	/** Traces a server of any of the four kinds, in place. */
	static void install(Object server, Supplier<@Nullable Boundaries> engine) {
		Object async = Fields.find(server, "asyncServer", Object.class);
		Object transport = Fields.require((async != null) ? async : server, "mcpTransportProvider", Object.class);
		RequestHandlers.of(transport)
			.computeIfPresent(McpSchema.METHOD_TOOLS_CALL, (method, handler) -> (handler instanceof ServerTracing)
					? handler : new ServerTracing(handler, engine, ToolSpans.networkTransport(transport)));
	}

	@Override
	@SuppressWarnings("unchecked")
	public Mono<Object> handle(McpAsyncServerExchange exchange, Object params) {
		McpRequestHandler<Object> original = (McpRequestHandler<Object>) this.handler;
		return trace(params, (call) -> {
			if (call == null) {
				return original.handle(exchange, params);
			}
			// Over stdio the id is the SDK's own, which no client knows.
			call.tool.put("mcp.session.id", "pipe".equals(this.networkTransport) ? null : exchange.sessionId());
			return original.handle(EchoingExchange.of(exchange, call.context, call.tool.engine().gaps()), params);
		});
	}

	@Override
	@SuppressWarnings("unchecked")
	public Mono<Object> handle(McpTransportContext context, Object params) {
		return trace(params, (call) -> ((McpStatelessRequestHandler<Object>) this.handler).handle(context, params));
	}

	private Mono<Object> trace(Object params, Function<@Nullable Call, Mono<Object>> work) {
		Map<?, ?> request = (params instanceof Map<?, ?> map) ? map : Map.of();
		Map<String, String> context = TraceMeta.read(request.get("_meta"));
		Boundaries boundaries = context.isEmpty() ? null : this.engine.get();
		if (boundaries == null || !(request.get("name") instanceof String name)) {
			return work.apply(null);
		}
		ToolBoundary tool = boundaries.tool(name);
		tool.underRemote(context::get);
		tool.spanKind(SpanKind.SERVER);
		tool.absorbMethod();
		tool.input(request.get("arguments"));
		ToolSpans.describe(tool, this.networkTransport);
		return tool.call(() -> {
			// The call has begun, so the SDK's subscription must not start another.
			tool.use();
			return Monos.acrossHop(work.apply(new Call(tool, context)), tool)
				.doOnNext((result) -> ToolSpans.answered(tool, result))
				.doOnError((failure) -> ToolSpans.failed(tool, failure));
		});
	}

	private record Call(ToolBoundary tool, Map<String, String> context) {

	}

}
