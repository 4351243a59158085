package io.praval.internal.mcp;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

import io.modelcontextprotocol.client.McpAsyncClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.spec.McpSchema;
import io.praval.internal.Fields;
import org.jspecify.annotations.Nullable;

import org.springframework.aot.hint.ExecutableMode;
import org.springframework.aot.hint.ReflectionHints;
import org.springframework.aot.hint.RuntimeHints;
import org.springframework.aot.hint.RuntimeHintsRegistrar;
import org.springframework.aot.hint.support.ClassHintUtils;
import org.springframework.beans.BeanUtils;
import org.springframework.util.ClassUtils;

/** Tells Spring AOT what the MCP adapter reflects on and makes proxies of. */
public final class McpHints implements RuntimeHintsRegistrar {

	/**
	 * By package, the classes whose fields are read. All their fields are registered,
	 * since some are found by type, and names differ between versions.
	 */
	private static final Map<String, List<String>> READ = Map.of(
			"io.modelcontextprotocol.client", List.of("McpSyncClient", "McpAsyncClient",
					"transport.HttpClientSseClientTransport", "transport.HttpClientStreamableHttpTransport"),
			"io.modelcontextprotocol.server",
			List.of("McpSyncServer", "McpAsyncServer", "McpStatelessSyncServer", "McpStatelessAsyncServer",
					"McpAsyncServerExchange", "DefaultMcpStatelessServerHandler",
					"transport.StdioServerTransportProvider"),
			"io.modelcontextprotocol.spec", List.of("McpServerSession", "DefaultMcpStreamableServerSessionFactory"),
			"org.springframework.ai.mcp", List.of("SyncMcpToolCallback", "AsyncMcpToolCallback"),
			"reactor.core.publisher", List.of("MonoSubscribeOnCallable", "MonoMapFuseable", "MonoOnAssembly"));

	/** Spring's moved from the SDK to Spring AI 2. */
	private static final List<String> TRANSPORT_PREFIXES = List.of(
			"io.modelcontextprotocol.server.transport.HttpServlet", "io.modelcontextprotocol.server.transport.WebMvc",
			"io.modelcontextprotocol.server.transport.WebFlux",
			"org.springframework.ai.mcp.server.webmvc.transport.WebMvc",
			"org.springframework.ai.mcp.server.webflux.transport.WebFlux");

	private static final List<String> TRANSPORT_KINDS = List.of("SseServerTransportProvider",
			"StreamableServerTransportProvider", "StatelessServerTransport");

	@Override
	public void registerHints(RuntimeHints hints, @Nullable ClassLoader classLoader) {
		ReflectionHints reflection = hints.reflection();
		typesThatAreRead().filter((name) -> ClassUtils.isPresent(name, classLoader))
			.flatMap((name) -> Fields.matching(ClassUtils.resolveClassName(name, classLoader), (any) -> true).stream())
			.forEach(reflection::registerField);
		// A request is copied by its components to be given trace context.
		for (Class<?> type : McpSchema.class.getClasses()) {
			if (type.isRecord() && McpSchema.Request.class.isAssignableFrom(type)) {
				reflection.registerConstructor(BeanUtils.getResolvableConstructor(type), ExecutableMode.INVOKE);
				Stream.of(type.getRecordComponents())
					.forEach((component) -> reflection.registerMethod(component.getAccessor(), ExecutableMode.INVOKE));
			}
		}
		// Spring AOT keeps the classes that are generated while it runs.
		for (Class<?> client : List.of(McpSyncClient.class, McpAsyncClient.class)) {
			ClassHintUtils.registerProxyIfNecessary(
					ClientTracing.proxyFactory(client).getProxyClass(client.getClassLoader()), hints);
		}
	}

	private static Stream<String> typesThatAreRead() {
		Stream<String> named = READ.entrySet()
			.stream()
			.flatMap((types) -> types.getValue().stream().map((name) -> types.getKey() + "." + name));
		Stream<String> transports = TRANSPORT_PREFIXES.stream()
			.flatMap((prefix) -> TRANSPORT_KINDS.stream().map(prefix::concat));
		return Stream.concat(named, transports);
	}

}
