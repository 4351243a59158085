package io.praval.verification.langchain4j;

import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.openai.OpenAiEmbeddingModel;
import io.praval.verification.model.ScriptedModel;

import org.springframework.context.annotation.Bean;

/** A configuration's three models, on its test class's scripted model. */
abstract class ModelBeans {

	private final ScriptedModel server;

	ModelBeans(ScriptedModel server) {
		this.server = server;
	}

	@Bean
	ChatModel chatModel() {
		return Provider.OPENAI.chat(this.server);
	}

	@Bean
	StreamingChatModel streamingModel() {
		return Provider.OPENAI.streaming(this.server);
	}

	@Bean
	OpenAiEmbeddingModel embeddings() {
		return Provider.embeddings(this.server);
	}

}
