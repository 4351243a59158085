package io.praval.autoconfigure;

import io.praval.internal.api.ObjectTracer;
import io.praval.internal.boundary.Boundaries;
import io.praval.internal.langchain4j.ComponentPostProcessor;
import io.praval.internal.langchain4j.JdkFlowFollower;
import io.praval.internal.langchain4j.LangChain4jAdapter;
import io.praval.internal.langchain4j.LangChain4jRuntimeHints;
import io.praval.internal.langchain4j.LibraryVersion;
import io.praval.internal.langchain4j.ResponseFollower;
import io.praval.internal.langchain4j.StarterPostProcessor;
import io.praval.internal.langchain4j.TokenStreamFollower;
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
@ConditionalOnPravalEnabled("praval.langchain4j.enabled")
@ConditionalOnClass(name = "dev.langchain4j.data.message.ChatMessage")
@EnableConfigurationProperties(PravalLangChain4jProperties.class)
@ImportRuntimeHints(LangChain4jRuntimeHints.class)
public final class PravalLangChain4jAutoConfiguration {

	@Bean
	SmartInitializingSingleton pravalLangChain4jVersionCheck(Gaps gaps) {
		return () -> {
			if (LibraryVersion.missing() != null) {
				gaps.explain("adapter_off",
						() -> ("Praval does not trace LangChain4j, because this version lacks %s. "
								+ "Use LangChain4j 1.24, or set praval.langchain4j.enabled=false to drop this line.")
							.formatted(LibraryVersion.missing()));
			}
		};
	}

	@Configuration(proxyBeanMethods = false)
	@ConditionalOnPravalEnabled("praval.langchain4j.enabled")
	@Conditional(OnSupportedVersion.class)
	static class Models {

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
		ObjectTracer pravalLangChain4jObjectTracer() {
			return ComponentPostProcessor::trace;
		}

		@Bean
		ResponseFollower pravalLangChain4jResponseFollower() {
			return new ResponseFollower();
		}

	}

	@Configuration(proxyBeanMethods = false)
	@ConditionalOnPravalEnabled("praval.langchain4j.enabled")
	@ConditionalOnClass(name = "dev.langchain4j.service.TokenStream")
	@Conditional(OnSupportedVersion.class)
	static class Services {

		@Bean
		SmartInitializingSingleton pravalLangChain4jContextFactoryCheck(Gaps gaps) {
			return () -> {
				if (!TracedContextFactory.isInUse()) {
					gaps.explain("adapter_off", () -> "Praval does not trace LangChain4j's AI services, because their "
							+ "AiServiceContextFactory is not ours. Models, retrievers and stores that are beans are still traced.");
				}
			};
		}

		@Bean
		static StarterPostProcessor pravalLangChain4jStarterPostProcessor() {
			return new StarterPostProcessor();
		}

		@Bean
		TokenStreamFollower pravalTokenStreamFollower() {
			return new TokenStreamFollower();
		}

		@Bean
		JdkFlowFollower pravalJdkFlowFollower() {
			return new JdkFlowFollower();
		}

	}

	static class OnSupportedVersion implements Condition {

		@Override
		public boolean matches(ConditionContext context, AnnotatedTypeMetadata metadata) {
			return LibraryVersion.missing() == null;
		}

	}

}
