package io.praval.verification.mcp;

import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpSyncServer;
import io.modelcontextprotocol.spec.McpServerSession;
import io.modelcontextprotocol.spec.McpServerTransportProvider;
import io.praval.autoconfigure.PravalAutoConfiguration;
import io.praval.autoconfigure.PravalMcpAutoConfiguration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import reactor.core.publisher.Mono;

import org.springframework.aop.support.AopUtils;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

import static org.assertj.core.api.Assertions.assertThat;

@ExtendWith(OutputCaptureExtension.class)
class ActivationTests {

	private final ApplicationContextRunner runner = new ApplicationContextRunner()
		.withConfiguration(AutoConfigurations.of(PravalAutoConfiguration.class, PravalMcpAutoConfiguration.class))
		// Never initialised, so it connects to nothing.
		.withBean(McpSyncClient.class,
				() -> McpClient.sync(HttpClientStreamableHttpTransport.builder("http://127.0.0.1").build()).build());

	@Test
	void isOnByDefault() {
		assertTraced(this.runner, true);
	}

	@Test
	void isOffByItsOwnPropertyOrTheMainOne() {
		assertTraced(this.runner.withPropertyValues("praval.mcp.enabled=false"), false);
		assertTraced(this.runner.withPropertyValues("praval.enabled=false"), false);
	}

	@Test
	void needsNoSpringAi() {
		assertTraced(this.runner.withClassLoader(new FilteredClassLoader("org.springframework.ai")), true);
	}

	@Test
	void earlySdkTurnsItOffWithOneLine(CapturedOutput output) {
		assertTraced(this.runner.withClassLoader(new FilteredClassLoader("io.modelcontextprotocol.json")), false);
		assertThat(output).containsOnlyOnce("this MCP SDK is too old");
	}

	@Test
	void serverThatCannotBeReachedStartsWithOneLine(CapturedOutput output) {
		this.runner.withBean(McpSyncServer.class, () -> McpServer.sync(new OpaqueTransport()).build())
			.run((context) -> assertThat(context).hasSingleBean(McpSyncServer.class));
		assertThat(output).containsOnlyOnce("Praval cannot trace this McpSyncServer");
	}

	@Test
	void serverOnTransportsThatReferToEachOtherIsTraced(CapturedOutput output) {
		DecoratingTransport transport = new DecoratingTransport();
		this.runner.withBean(McpSyncServer.class, () -> McpServer.sync(transport).build())
			.run((context) -> assertThat(context).hasSingleBean(McpSyncServer.class));
		assertThat(output).doesNotContain("Praval cannot trace");
	}

	@Test
	void childContextsClientIsTraced() {
		this.runner.run((parent) -> this.runner.withParent(parent)
			.run((child) -> assertThat(child.getBean(McpSyncClient.class))
				.isNotSameAs(parent.getBean(McpSyncClient.class))
				.matches(AopUtils::isAopProxy)));
	}

	private static void assertTraced(ApplicationContextRunner runner, boolean traced) {
		runner
			.run((context) -> assertThat(AopUtils.isAopProxy(context.getBean(McpSyncClient.class))).isEqualTo(traced));
	}

	static class DecoratingTransport extends OpaqueTransport {

		private final OpaqueTransport delegate = new OpaqueTransport() {

			final Object outer = DecoratingTransport.this;

		};

		private McpServerSession.Factory factory;

		@Override
		public void setSessionFactory(McpServerSession.Factory factory) {
			this.factory = factory;
			this.delegate.setSessionFactory(factory);
		}

	}

	static class OpaqueTransport implements McpServerTransportProvider {

		@Override
		public void setSessionFactory(McpServerSession.Factory factory) {
		}

		@Override
		public Mono<Void> notifyClients(String method, Object params) {
			return Mono.empty();
		}

		@Override
		public Mono<Void> closeGracefully() {
			return Mono.empty();
		}

	}

}
