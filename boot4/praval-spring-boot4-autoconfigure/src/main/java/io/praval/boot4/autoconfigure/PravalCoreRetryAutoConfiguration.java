package io.praval.boot4.autoconfigure;

import io.praval.autoconfigure.ConditionalOnPravalEnabled;
import io.praval.boot4.internal.retry.CoreRetryTemplates;

import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.core.retry.RetryState;

/**
 * Retries that Spring Framework's own {@code RetryTemplate} makes.
 *
 * @since 0.1.0
 */
@AutoConfiguration
@ConditionalOnPravalEnabled
@ConditionalOnClass(RetryState.class)
public final class PravalCoreRetryAutoConfiguration {

	@Bean
	static CoreRetryTemplates pravalCoreRetryTemplates() {
		return new CoreRetryTemplates();
	}

}
