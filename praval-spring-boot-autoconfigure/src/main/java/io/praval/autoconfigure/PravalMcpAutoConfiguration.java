package io.praval.autoconfigure;

import io.praval.internal.boundary.Boundaries;
import io.praval.internal.mcp.CallbackTracing;
import io.praval.internal.mcp.McpHints;
import io.praval.internal.mcp.McpTracing;
import io.praval.internal.mcp.StdoutGuard;
import io.praval.internal.telemetry.Gaps;

import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingClass;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.ImportRuntimeHints;

/**
 * The MCP adapter, for both Boot lines.
 *
 * @since 0.1.0
 */
@AutoConfiguration(after = PravalAutoConfiguration.class)
@ConditionalOnPravalEnabled
@ConditionalOnClass(name = "io.modelcontextprotocol.spec.McpSchema")
@EnableConfigurationProperties(PravalMcpProperties.class)
public final class PravalMcpAutoConfiguration {

	private static final String SWITCH = "praval.mcp.enabled";

	/** A type that early SDKs, such as Spring AI 1.0's, do not have. */
	private static final String RECENT_SDK = "io.modelcontextprotocol.json.McpJsonMapper";

	@Configuration(proxyBeanMethods = false)
	@ConditionalOnPravalEnabled(SWITCH)
	@ConditionalOnClass(name = RECENT_SDK)
	@ImportRuntimeHints(McpHints.class)
	static class SdkConfiguration {

		@Bean
		static McpTracing pravalMcpTracing(ObjectProvider<Boundaries> boundaries, ObjectProvider<Gaps> gaps) {
			return new McpTracing(Deferred.orNull(boundaries::getObject), gaps::getObject);
		}

	}

	@Configuration(proxyBeanMethods = false)
	@ConditionalOnPravalEnabled(SWITCH)
	@ConditionalOnClass(name = { RECENT_SDK, "org.springframework.ai.mcp.SyncMcpToolCallback" })
	static class SpringAiConfiguration {

		@Bean
		CallbackTracing pravalMcpCallbackTracing(McpTracing tracing) {
			return new CallbackTracing(tracing);
		}

	}

	@Configuration(proxyBeanMethods = false)
	@ConditionalOnPravalEnabled(SWITCH)
	@ConditionalOnMissingClass(RECENT_SDK)
	static class EarlySdkConfiguration {

		@Bean
		SmartInitializingSingleton pravalMcpUnsupported(Gaps gaps) {
			return () -> gaps.sayOnce("mcp_unsupported",
					() -> "Praval does not trace MCP calls, because this MCP SDK is too old. Use 0.17 (Spring AI 1.1) or later, or set praval.mcp.enabled=false.");
		}

	}

	/** Not under the adapter's switch: the rest of Praval logs too. */
	@Configuration(proxyBeanMethods = false)
	@ConditionalOnClass(name = "ch.qos.logback.classic.LoggerContext")
	static class StdoutConfiguration {

		@Bean
		static StdoutGuard pravalStdoutGuard() {
			return new StdoutGuard();
		}

	}

}
