package io.praval.internal.langchain4j;

import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

import dev.langchain4j.model.ModelProvider;
import dev.langchain4j.model.chat.Capability;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.ChatRequestOptions;
import dev.langchain4j.model.chat.listener.ChatModelListener;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ChatRequestParameters;
import dev.langchain4j.model.chat.response.ChatResponse;
import io.praval.Operation;

/** Traces a chat model. The interface's other overloads all lead to the ones here. */
final class TracedChatModel implements ChatModel, Traced {

	private final ChatModel model;

	private final ChatCalls calls;

	TracedChatModel(ChatModel model, boolean ofService) {
		this.model = model;
		this.calls = new ChatCalls(Proxies.targetOf(model), ofService, model::provider,
				model::defaultRequestParameters);
	}

	@Override
	public ChatResponse chat(ChatRequest request) {
		return trace(request, () -> this.model.chat(request));
	}

	@Override
	public ChatResponse chat(ChatRequest request, ChatRequestOptions options) {
		return trace(request, () -> this.model.chat(request, options));
	}

	@Override
	public CompletableFuture<ChatResponse> chatAsync(ChatRequest request) {
		return trace(request, () -> this.model.chatAsync(request));
	}

	@Override
	public CompletableFuture<ChatResponse> chatAsync(ChatRequest request, ChatRequestOptions options) {
		return trace(request, () -> this.model.chatAsync(request, options));
	}

	@Override
	public ChatRequestParameters defaultRequestParameters() {
		return this.model.defaultRequestParameters();
	}

	@Override
	public List<ChatModelListener> listeners() {
		return this.model.listeners();
	}

	@Override
	public ModelProvider provider() {
		return this.model.provider();
	}

	@Override
	public Set<Capability> supportedCapabilities() {
		return this.model.supportedCapabilities();
	}

	private <T> T trace(ChatRequest request, Operation.Work<T, RuntimeException> call) {
		Exchange exchange = this.calls.start(this.calls.turn(), request, false);
		return (exchange != null) ? exchange.call(call) : call.call();
	}

}
