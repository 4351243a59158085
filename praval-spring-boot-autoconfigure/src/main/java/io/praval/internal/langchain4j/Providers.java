package io.praval.internal.langchain4j;

import java.util.Locale;

import dev.langchain4j.model.ModelProvider;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ChatRequestParameters;
import org.jspecify.annotations.Nullable;

/** Names a model's provider and the model that a request asks for. */
final class Providers {

	static final String OTHER = "other";

	private Providers() {
	}

	/** The name in the GenAI conventions, where they have one. */
	static String nameOf(@Nullable ModelProvider provider) {
		String constant = (provider != null) ? provider.name() : OTHER;
		return switch (constant) {
			case "OPEN_AI" -> "openai";
			case "AZURE_OPEN_AI" -> "azure.ai.openai";
			case "AMAZON_BEDROCK" -> "aws.bedrock";
			case "GOOGLE_AI_GEMINI" -> "gcp.gemini";
			case "GOOGLE_GENAI" -> "gcp.gen_ai";
			case "GOOGLE_VERTEX_AI_GEMINI", "GOOGLE_VERTEX_AI_ANTHROPIC" -> "gcp.vertex_ai";
			case "WATSONX" -> "ibm.watsonx.ai";
			default -> constant.toLowerCase(Locale.ROOT);
		};
	}

	static @Nullable String modelOf(ChatRequest request, @Nullable ChatRequestParameters defaults) {
		return (request.modelName() != null || defaults == null) ? request.modelName() : defaults.modelName();
	}

}
