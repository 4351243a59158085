package io.praval.internal.langchain4j;

import java.util.List;
import java.util.Set;
import java.util.concurrent.Flow;
import java.util.function.Consumer;

import dev.langchain4j.model.ModelProvider;
import dev.langchain4j.model.chat.Capability;
import dev.langchain4j.model.chat.ChatRequestOptions;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.listener.ChatModelListener;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ChatRequestParameters;
import dev.langchain4j.model.chat.response.ChatModelStreamingEvent;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import io.praval.internal.boundary.ActiveBoundary;
import io.praval.internal.boundary.Boundary;
import io.praval.internal.boundary.BoundaryScope;
import org.jspecify.annotations.Nullable;

/**
 * Traces a streaming chat model. The interface's other overloads all lead to the ones
 * here.
 */
final class TracedStreamingChatModel implements StreamingChatModel, Traced {

	private final StreamingChatModel model;

	private final ChatCalls calls;

	TracedStreamingChatModel(StreamingChatModel model, boolean ofService) {
		this.model = model;
		this.calls = new ChatCalls(Proxies.targetOf(model), ofService, model::provider,
				model::defaultRequestParameters);
	}

	@Override
	public void chat(ChatRequest request, StreamingChatResponseHandler handler) {
		trace(request, handler, (watched) -> this.model.chat(request, watched));
	}

	@Override
	public void chat(ChatRequest request, ChatRequestOptions options, StreamingChatResponseHandler handler) {
		trace(request, handler, (watched) -> this.model.chat(request, options, watched));
	}

	@Override
	public Flow.Publisher<ChatModelStreamingEvent> chat(ChatRequest request) {
		Turn turn = this.calls.turn();
		Boundary assembledIn = (ActiveBoundary.peek() != null) ? ActiveBoundary.peek() : LangChain4jAdapter.here();
		Flow.Publisher<ChatModelStreamingEvent> events = this.model.chat(request);
		return (subscriber) -> {
			BoundaryScope scope = (ActiveBoundary.peek() == null && assembledIn != null && assembledIn.isOpen())
					? assembledIn.open() : null;
			try (scope) {
				subscribe(this.calls.start(turn, request, true), events, subscriber);
			}
		};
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

	private void trace(ChatRequest request, StreamingChatResponseHandler handler,
			Consumer<StreamingChatResponseHandler> call) {
		Boundary caller = ActiveBoundary.peek();
		Exchange exchange = this.calls.start(this.calls.turn(), request, true);
		if (exchange == null) {
			call.accept(handler);
			return;
		}
		exchange.stream(() -> call.accept(new WatchedHandler(handler, exchange, caller)));
	}

	private static void subscribe(@Nullable Exchange exchange, Flow.Publisher<ChatModelStreamingEvent> events,
			Flow.Subscriber<? super ChatModelStreamingEvent> subscriber) {
		if (exchange == null) {
			events.subscribe(subscriber);
			return;
		}
		exchange.stream(() -> events.subscribe(new WatchedSubscriber<>(subscriber, exchange::published,
				(failure) -> exchange.end(null, failure), exchange::cancel)));
	}

}
