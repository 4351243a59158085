package io.praval.autoconfigure;

import io.github.resilience4j.retry.RetryRegistry;
import io.praval.internal.retry.Resilience4jRetries;
import io.praval.internal.retry.RetriedMethods;
import io.praval.internal.retry.RetryHints;
import io.praval.internal.retry.SpringRetryTemplates;

import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.ImportRuntimeHints;
import org.springframework.context.annotation.Role;
import org.springframework.core.env.Environment;
import org.springframework.retry.support.RetryTemplate;

/**
 * Retries that retry libraries make.
 *
 * @since 0.1.0
 */
@AutoConfiguration(after = PravalAutoConfiguration.class)
@ConditionalOnPravalEnabled
@ImportRuntimeHints(RetryHints.class)
public final class PravalRetryAutoConfiguration {

	@Bean
	@Role(BeanDefinition.ROLE_INFRASTRUCTURE)
	static RetriedMethods pravalRetriedMethods(Environment environment) {
		return new RetriedMethods(environment::resolvePlaceholders);
	}

	@Configuration(proxyBeanMethods = false)
	@ConditionalOnClass(RetryTemplate.class)
	static class SpringRetryConfiguration {

		@Bean
		static SpringRetryTemplates pravalSpringRetryTemplates() {
			return new SpringRetryTemplates();
		}

	}

	@Configuration(proxyBeanMethods = false)
	@ConditionalOnClass(RetryRegistry.class)
	static class Resilience4jConfiguration {

		@Bean
		static Resilience4jRetries pravalResilience4jRetries(RetriedMethods methods) {
			return new Resilience4jRetries(methods);
		}

	}

}
