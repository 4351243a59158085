package io.praval.internal.langchain4j;

import java.util.List;
import java.util.Locale;
import java.util.Objects;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.embedding.response.EmbeddingResponse;
import dev.langchain4j.model.output.FinishReason;
import dev.langchain4j.model.output.Response;
import dev.langchain4j.model.output.TokenUsage;
import io.praval.internal.boundary.ProviderBoundary;
import org.jspecify.annotations.Nullable;

/** Tells a provider boundary what a chat or embedding response says. */
final class Responses {

	private Responses() {
	}

	static void read(@Nullable Object response, ProviderBoundary call) {
		if (response instanceof ChatResponse chat) {
			readChat(chat, call);
		}
		else if (response instanceof EmbeddingResponse embeddings) {
			call.responseModel(embeddings.metadata().modelName());
			readInput(embeddings.metadata().tokenUsage(), call);
		}
		else if (response instanceof Response<?> embeddings) {
			readInput(embeddings.tokenUsage(), call);
		}
	}

	static void explainMissingUsage(ProviderBoundary call) {
		call.engine()
			.gaps()
			.sayOnce("langchain4j_usage",
					() -> ("The provider '%s' reported no token usage, so totals are marked "
							+ "partial. LangChain4j has no property for this, and its OpenAI streams always send "
							+ "stream_options.include_usage: check that the server or gateway passes usage on.")
						.formatted(call.name()));
	}

	private static void readInput(@Nullable TokenUsage usage, ProviderBoundary call) {
		if (usage != null) {
			call.usage(usage.inputTokenCount(), null);
		}
	}

	private static void readChat(ChatResponse response, ProviderBoundary call) {
		String finishReason = label(response.finishReason());
		call.responseId(response.id());
		call.responseModel(response.modelName());
		call.finishReason(finishReason);
		if (response.tokenUsage() != null) {
			TokenCounts.read(response.tokenUsage(), call);
		}
		AiMessage message = response.aiMessage();
		if (message.hasToolExecutionRequests()) {
			call.requestedToolCalls(message.toolExecutionRequests().stream().map(ToolExecutionRequest::id).toList());
		}
		if (call.capturesContent()) {
			call.output(
					List.of(Messages.of(message).withFinishReason(Objects.requireNonNullElse(finishReason, "stop"))));
		}
	}

	private static @Nullable String label(@Nullable FinishReason reason) {
		if (reason == FinishReason.TOOL_EXECUTION) {
			return "tool_calls";
		}
		return (reason != null) ? reason.name().toLowerCase(Locale.ROOT) : null;
	}

}
