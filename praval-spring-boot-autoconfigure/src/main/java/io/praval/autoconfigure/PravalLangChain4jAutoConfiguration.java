package io.praval.autoconfigure;

import io.praval.internal.boundary.Boundaries;
import io.praval.internal.langchain4j.ComponentPostProcessor;
import io.praval.internal.langchain4j.LangChain4jAdapter;
import io.praval.internal.langchain4j.LangChain4jRuntimeHints;
import io.praval.internal.langchain4j.LibraryResults;
import io.praval.internal.langchain4j.LibraryVersion;
import io.praval.internal.langchain4j.ToolBeanPostProcessor;
import io.praval.internal.langchain4j.TracedContextFactory;
import io.praval.internal.telemetry.Gaps;

import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Condition;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.ImportRuntimeHints;
import org.springframework.context.annotation.Lazy;
import org.springframework.core.type.AnnotatedTypeMetadata;

/**
 * The LangChain4j adapter.
 *
 * @since 0.1.0
 */
@AutoConfiguration(after = PravalAutoConfiguration.class)
@ConditionalOnPravalEnabled
@ConditionalOnClass(name = "dev.langchain4j.data.message.ChatMessage")
@EnableConfigurationProperties(PravalLangChain4jProperties.class)
@ImportRuntimeHints(LangChain4jRuntimeHints.class)
public final class PravalLangChain4jAutoConfiguration {

	private static final String ENABLED = "praval.langchain4j.enabled";

	/** Our annotations make proxies with the adapter off too. */
	@Bean
	static ToolBeanPostProcessor pravalLangChain4jToolBeanPostProcessor() {
		return new ToolBeanPostProcessor();
	}

	@Bean
	@ConditionalOnPravalEnabled(ENABLED)
	SmartInitializingSingleton pravalLangChain4jCheck(Gaps gaps) {
		return () -> {
			if (LibraryVersion.missing() != null) {
				gaps.explain("adapter_off",
						() -> ("Praval does not trace LangChain4j, because this version lacks %s. "
								+ "Use LangChain4j 1.24, or set praval.langchain4j.enabled=false to drop this line.")
							.formatted(LibraryVersion.missing()));
			}
			else if (LibraryVersion.hasServices() && !TracedContextFactory.isInUse()) {
				gaps.explain("adapter_off", () -> "Praval does not trace LangChain4j's AI services, because their "
						+ "AiServiceContextFactory is not ours. Models, retrievers and stores that are beans are still traced.");
			}
		};
	}

	@Configuration(proxyBeanMethods = false)
	@ConditionalOnPravalEnabled(ENABLED)
	@Conditional(OnSupportedVersion.class)
	static class Adapter {

		/** Never lazy, since nothing asks for it. */
		@Bean
		@Lazy(false)
		LangChain4jAdapter pravalLangChain4jAdapter(Boundaries boundaries) {
			return new LangChain4jAdapter(boundaries);
		}

		@Bean
		static ComponentPostProcessor pravalLangChain4jPostProcessor() {
			return new ComponentPostProcessor();
		}

		@Bean
		LibraryResults pravalLangChain4jResults() {
			return new LibraryResults();
		}

	}

	static class OnSupportedVersion implements Condition {

		@Override
		public boolean matches(ConditionContext context, AnnotatedTypeMetadata metadata) {
			return LibraryVersion.missing() == null;
		}

	}

}
