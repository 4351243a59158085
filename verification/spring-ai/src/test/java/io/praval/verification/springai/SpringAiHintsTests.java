package io.praval.verification.springai;

import io.praval.autoconfigure.PravalAutoConfiguration;
import io.praval.autoconfigure.PravalSpringAiAutoConfiguration;
import io.praval.verification.Hints;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import org.springframework.ai.chat.client.ChatClient;
import org.springframework.aot.hint.RuntimeHints;

import static org.assertj.core.api.Assertions.assertThat;
import static org.springframework.aot.hint.predicate.RuntimeHintsPredicates.reflection;

@SuppressWarnings("removal")
class SpringAiHintsTests {

	private static final String AI = "org.springframework.ai.";

	private static final RuntimeHints hints = Hints.generatedFor(Holder.class, PravalAutoConfiguration.class,
			PravalSpringAiAutoConfiguration.class);

	@ParameterizedTest
	@CsvSource({ AI + "openai.OpenAiChatModel, observationRegistry", AI + "openai.OpenAiChatOptions, toolCallbacks",
			AI + "chat.client.advisor.ChatModelStreamAdvisor, chatModel",
			AI + "chat.client.advisor.MessageChatMemoryAdvisor, chatMemory",
			AI + "model.tool.DefaultToolCallingManager, toolExecutionExceptionProcessor",
			"io.praval.verification.springai.SpringAiHintsTests$Holder, client" })
	void coverTheFieldsThatAreReached(Class<?> type, String field) {
		assertThat(reflection().onField(type, field)).accepts(hints);
	}

	@Test
	void leaveOutABeansOtherFields() {
		assertThat(reflection().onField(Holder.class, "name")).rejects(hints);
	}

	public static class Holder {

		private ChatClient client;

		private String name;

	}

}
