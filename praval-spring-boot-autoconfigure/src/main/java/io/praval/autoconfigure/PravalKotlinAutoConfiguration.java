package io.praval.autoconfigure;

import io.praval.internal.kotlin.FlowFollower;

import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;

/**
 * Follows Kotlin's {@code Flow}.
 *
 * @since 0.1.0
 */
@AutoConfiguration(after = PravalAutoConfiguration.class)
@ConditionalOnPravalEnabled
@ConditionalOnClass(name = "kotlinx.coroutines.flow.Flow")
public final class PravalKotlinAutoConfiguration {

	@Bean
	FlowFollower pravalFlowFollower() {
		return new FlowFollower();
	}

}
