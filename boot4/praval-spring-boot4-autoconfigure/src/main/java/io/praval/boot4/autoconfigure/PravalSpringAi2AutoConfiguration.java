package io.praval.boot4.autoconfigure;

import io.praval.autoconfigure.ConditionalOnPravalEnabled;
import io.praval.autoconfigure.PravalSpringAiAutoConfiguration;
import io.praval.autoconfigure.PravalSpringAiProperties;
import io.praval.boot4.springai.SpringAi2;

import org.springframework.ai.chat.model.ChatModel;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;

/**
 * What the Spring AI adapter needs for Spring AI 2.
 *
 * @since 0.1.0
 */
@AutoConfiguration(after = PravalSpringAiAutoConfiguration.class)
@ConditionalOnPravalEnabled(PravalSpringAiProperties.ENABLED)
@ConditionalOnClass(ChatModel.class)
public final class PravalSpringAi2AutoConfiguration {

	@Bean
	SpringAi2 pravalSpringAi2() {
		return new SpringAi2();
	}

}
