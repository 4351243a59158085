package io.praval.verification.mcp;

import io.modelcontextprotocol.client.McpAsyncClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.spec.McpSchema;
import io.praval.autoconfigure.PravalAutoConfiguration;
import io.praval.autoconfigure.PravalMcpAutoConfiguration;
import io.praval.verification.Hints;
import io.praval.verification.TestApp;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

import org.springframework.aot.hint.RuntimeHints;
import org.springframework.beans.BeanUtils;

import static org.assertj.core.api.Assertions.assertThat;
import static org.springframework.aot.hint.predicate.RuntimeHintsPredicates.reflection;

@SuppressWarnings("removal")
class McpHintsTests {

	private static final String CLIENT = "io.modelcontextprotocol.client.";

	private static final String SERVER = "io.modelcontextprotocol.server.";

	private static final RuntimeHints hints = Hints.importedBy(PravalAutoConfiguration.class,
			PravalMcpAutoConfiguration.class);

	@ParameterizedTest
	@CsvSource({ CLIENT + "McpSyncClient, delegate", CLIENT + "McpAsyncClient, transport",
			CLIENT + "McpAsyncClient, samplingHandler", CLIENT + "transport.HttpClientSseClientTransport, baseUri",
			CLIENT + "transport.HttpClientStreamableHttpTransport, baseUri", SERVER + "McpSyncServer, asyncServer",
			SERVER + "McpStatelessSyncServer, asyncServer", SERVER + "McpAsyncServer, mcpTransportProvider",
			SERVER + "McpStatelessAsyncServer, mcpTransportProvider", SERVER + "McpAsyncServerExchange, session",
			SERVER + "DefaultMcpStatelessServerHandler, requestHandlers",
			SERVER + "transport.StdioServerTransportProvider, session",
			SERVER + "transport.HttpServletStreamableServerTransportProvider, sessionFactory",
			"io.modelcontextprotocol.spec.McpServerSession, requestHandlers",
			"io.modelcontextprotocol.spec.DefaultMcpStreamableServerSessionFactory, requestHandlers",
			"org.springframework.ai.mcp.SyncMcpToolCallback, mcpClient",
			"org.springframework.ai.mcp.AsyncMcpToolCallback, mcpClient",
			"reactor.core.publisher.MonoSubscribeOnCallable, callable",
			"reactor.core.publisher.MonoMapFuseable, mapper", "reactor.core.publisher.MonoOnAssembly, source" })
	void coverTheFieldsThatAreRead(Class<?> type, String field) {
		assertThat(reflection().onField(type, field)).accepts(hints);
	}

	@ParameterizedTest
	@CsvSource({ "WebMvcSseServerTransportProvider, sessionFactory",
			"WebMvcStreamableServerTransportProvider, sessionFactory", "WebMvcStatelessServerTransport, mcpHandler" })
	void coverSpringsTransports(String type, String field) throws ClassNotFoundException {
		String home = TestApp.BOOT_4 ? "org.springframework.ai.mcp.server.webmvc." : SERVER;
		assertThat(reflection().onField(home + "transport." + type, field)).accepts(hints);
	}

	@ParameterizedTest
	@ValueSource(classes = { McpSchema.CallToolRequest.class, McpSchema.CreateMessageRequest.class })
	void coverTheCopyOfARequest(Class<?> request) {
		assertThat(reflection().onConstructor(BeanUtils.getResolvableConstructor(request)).invoke()).accepts(hints);
		assertThat(reflection().onMethod(request, "meta").invoke()).accepts(hints);
	}

	@ParameterizedTest
	@ValueSource(classes = { McpSyncClient.class, McpAsyncClient.class })
	void coverAClientsProxy(Class<?> client) {
		assertThat(reflection().onMethod(client, "callTool").invoke()).accepts(hints);
		assertThat(hints.reflection().typeHints())
			.anyMatch((hint) -> hint.getType().getName().startsWith(client.getName() + "$$SpringCGLIB$$"));
	}

}
