package io.praval.internal.langchain4j;

import java.util.function.Supplier;

import dev.langchain4j.internal.CurrentInvocation;
import dev.langchain4j.model.ModelProvider;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ChatRequestParameters;
import io.praval.internal.boundary.Boundary;
import io.praval.internal.boundary.ModelBoundary;
import io.praval.internal.boundary.ProviderBoundary;
import io.praval.observation.PravalObservationDocumentation;
import org.jspecify.annotations.Nullable;

/**
 * Finds the place of each call of one chat model, and starts its exchange.
 *
 * @param model the model, with no proxy
 * @param ofService whether an AI service makes the calls, as the rounds of its turns
 * @param provider the model's provider
 * @param defaults the model's default parameters
 */
record ChatCalls(Object model, boolean ofService, Supplier<ModelProvider> provider,
		Supplier<ChatRequestParameters> defaults) {

	static ModelBoundary request(Boundary parent, boolean streaming) {
		ModelBoundary request = parent.engine().model();
		request.mode(streaming ? "stream" : "chat");
		request.under(parent);
		return request;
	}

	/** The turn that a call made now is a round of. */
	@Nullable Turn turn() {
		return this.ofService ? Turn.current() : null;
	}

	/** Starts the call's exchange, or returns null if it is not to be traced. */
	@Nullable Exchange start(@Nullable Turn turn, ChatRequest request, boolean streaming) {
		Boundary above = (turn != null) ? turn.request(streaming) : LangChain4jAdapter.here();
		if (above == null) {
			// An AI service has reported itself.
			if (CurrentInvocation.invocationId() == null && !this.ofService) {
				LangChain4jAdapter.reportOutsideRun("model call to", Providers.nameOf(this.provider.get()));
			}
			return null;
		}
		if (Nesting.isOpenFor(this.model, PravalObservationDocumentation.PROVIDER, above)) {
			return null;
		}
		Exchange exchange = startUnder(Nesting.placeWithin(above), request, streaming);
		// A wrapper may call its models on other threads.
		if (turn != null && exchange != null && Nesting.mayWrapOthers(exchange.attempt())) {
			turn.awaits(exchange.attempt());
		}
		return exchange;
	}

	private @Nullable Exchange startUnder(Boundary above, ChatRequest request, boolean streaming) {
		String providerName;
		String modelName;
		try {
			providerName = Providers.nameOf(this.provider.get());
			modelName = Providers.modelOf(request, this.defaults.get());
		}
		catch (RuntimeException | LinkageError ex) {
			above.engine().gaps().fault("adapter_failed", ex);
			return null;
		}
		ModelBoundary own = isInRequest(above) ? null : request(above, streaming);
		if (own != null) {
			own.start();
		}
		return new Exchange(this.model, (own != null) ? own : above, own, "model.invoke", () -> {
			ProviderBoundary call = above.engine().provider(providerName, modelName);
			if (streaming) {
				call.streaming();
			}
			if (above.capturesContent()) {
				LangChain4jAdapter.guarded(above, () -> call.input(Messages.newIn(request.messages())));
			}
			return call;
		});
	}

	/** Whether a call under this boundary is part of a model request that is open. */
	static boolean isInRequest(Boundary above) {
		return above instanceof ModelBoundary || above.kind() == PravalObservationDocumentation.PROVIDER;
	}

}
