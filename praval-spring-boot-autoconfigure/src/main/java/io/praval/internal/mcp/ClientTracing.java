package io.praval.internal.mcp;

import java.util.Arrays;
import java.util.function.Supplier;

import io.modelcontextprotocol.client.McpAsyncClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import io.praval.internal.boundary.ActiveBoundary;
import io.praval.internal.boundary.Boundaries;
import io.praval.internal.boundary.Boundary;
import io.praval.internal.boundary.ToolBoundary;
import io.praval.observation.PravalObservationDocumentation.SpanKind;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

import org.springframework.aop.framework.Advised;
import org.springframework.aop.framework.ProxyFactory;

/**
 * Traces a client's {@code callTool}. It sits on the client rather than on its transport,
 * which never hears of a time-out or a cancelled call.
 */
final class ClientTracing implements MethodInterceptor {

	private final Object client;

	private final Connection connection;

	private ClientTracing(Object client, Supplier<@Nullable Boundaries> engine) {
		this.client = client;
		this.connection = Connection.of(client, engine);
	}

	/** A traced client of the same class; the given one if it is traced already. */
	static Object proxy(Object client, Supplier<@Nullable Boundaries> engine) {
		if (client instanceof Advised advised && Arrays.stream(advised.getAdvisors())
			.anyMatch((advisor) -> advisor.getAdvice() instanceof ClientTracing)) {
			return client;
		}
		ProxyFactory factory = proxyFactory(client.getClass());
		factory.setTarget(client);
		factory.addAdvice(new ClientTracing(client, engine));
		return factory.getProxy(client.getClass().getClassLoader());
	}

	/** All that decides a proxy's class, which Spring AOT generates beforehand. */
	static ProxyFactory proxyFactory(Class<?> type) {
		ProxyFactory factory = new ProxyFactory();
		factory.setTargetClass(type);
		factory.setProxyTargetClass(true);
		return factory;
	}

	@Override
	public @Nullable Object invoke(MethodInvocation invocation) throws Throwable {
		Object[] arguments = invocation.getArguments();
		if (!invocation.getMethod().getName().equals("callTool") || arguments.length != 1
				|| !(arguments[0] instanceof CallToolRequest request)) {
			return invocation.proceed();
		}
		return (this.client instanceof McpSyncClient sync) ? call(sync, request)
				: call((McpAsyncClient) this.client, request);
	}

	private CallToolResult call(McpSyncClient sync, CallToolRequest request) {
		Boundary caller = ActiveBoundary.peek();
		if (caller == null) {
			return send(sync, new ClientCall(this.connection, request, null));
		}
		ToolBoundary tool = describe(caller.engine(), request, caller);
		return tool.call(() -> send(sync, new ClientCall(this.connection, request, tool)));
	}

	private CallToolResult send(McpSyncClient sync, ClientCall call) {
		try {
			CallToolResult result = sync.callTool(call.begin());
			call.answered(result);
			return result;
		}
		catch (RuntimeException ex) {
			call.failed(ex);
			throw ex;
		}
		finally {
			call.end();
		}
	}

	private Mono<CallToolResult> call(McpAsyncClient async, CallToolRequest request) {
		Boundary assembler = ActiveBoundary.peek();
		return Mono.deferContextual((context) -> {
			Boundary caller = context.getOrDefault(ActiveBoundary.KEY, ActiveBoundary.peek());
			if (caller != null) {
				return sendTraced(async, request, caller.engine(), assembler);
			}
			// Subscribed on a thread that knows nothing of the run which is waiting for
			// it.
			return (assembler != null && assembler.isOpen())
					? Monos.within(assembler, () -> sendTraced(async, request, assembler.engine(), assembler))
					: send(async, new ClientCall(this.connection, request, null));
		});
	}

	private Mono<CallToolResult> sendTraced(McpAsyncClient async, CallToolRequest request, Boundaries engine,
			@Nullable Boundary assembler) {
		return describe(engine, request, assembler).call(() -> Mono.deferContextual(
				(context) -> send(async, new ClientCall(this.connection, request, context.get(ActiveBoundary.KEY)))),
				Mono.class, true);
	}

	private Mono<CallToolResult> send(McpAsyncClient async, ClientCall call) {
		return Mono.using(call::begin, async::callTool, (sent) -> call.end())
			.doOnNext(call::answered)
			.doOnError(call::failed);
	}

	private static ToolBoundary describe(Boundaries engine, CallToolRequest request, @Nullable Boundary caller) {
		ToolBoundary tool = engine.tool(request.name());
		tool.spanKind(SpanKind.CLIENT);
		tool.input(request.arguments());
		if (caller != null && caller.attachment(CoversCall.class) != null) {
			// The model knows the tool by a prefixed name, and its span is this call's.
			tool.libraryName(caller.name());
		}
		return tool;
	}

	/** Marks a tool boundary that stands for the MCP call about to be made in it. */
	record CoversCall() {

	}

}
