package io.praval.internal.langchain4j;

import java.util.function.Supplier;

import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.memory.ChatMemory;
import dev.langchain4j.memory.chat.ChatMemoryProvider;
import dev.langchain4j.observability.api.listener.AiServiceCancelledListener;
import dev.langchain4j.observability.api.listener.AiServiceCompletedListener;
import dev.langchain4j.observability.api.listener.AiServiceErrorListener;
import dev.langchain4j.observability.api.listener.AiServiceStartedListener;
import dev.langchain4j.observability.api.listener.InputGuardrailExecutedListener;
import dev.langchain4j.observability.api.listener.OutputGuardrailExecutedListener;
import dev.langchain4j.service.AiServiceContext;
import dev.langchain4j.service.guardrail.GuardrailService;
import dev.langchain4j.service.memory.ChatMemoryService;
import io.praval.internal.Text;
import io.praval.internal.boundary.Boundary;
import io.praval.internal.boundary.ProviderBoundary;

import org.springframework.util.function.SingletonSupplier;

/**
 * The parts of one AI service. Its events begin and end each {@link Turn}, and at the
 * first traced one, when the builder has set all the parts, it wraps them.
 */
final class TracedServiceContext extends AiServiceContext implements Traced {

	/** The library has no exception class for this limit. */
	private static final String LIMIT_MARK = "tool calling round trips";

	private final Supplier<GuardrailService> guardrails = SingletonSupplier
		.of(() -> TracedMemories.hiddenFrom(super.guardrailService()));

	private volatile boolean wrapped;

	private TracedServiceContext(Class<?> service) {
		super(service);
		this.toolService = new TracedToolService();
		AiServiceStartedListener started = (event) -> started(event.invocationContext());
		AiServiceCompletedListener completed = (event) -> Turn.end(event.invocationContext(),
				(turn) -> turn.complete(event.result().orElse(null)));
		AiServiceErrorListener failed = (event) -> Turn.end(event.invocationContext(),
				(turn) -> fail(turn, event.error()));
		AiServiceCancelledListener cancelled = (event) -> Turn.end(event.invocationContext(), Turn::cancel);
		InputGuardrailExecutedListener input = Guardrails::executed;
		OutputGuardrailExecutedListener output = Guardrails::executed;
		this.eventListenerRegistrar.register(started, completed, failed, cancelled, input, output);
	}

	/** Typed as the library's class, so that a caller can be loaded without this one. */
	static AiServiceContext of(Class<?> service) {
		return new TracedServiceContext(service);
	}

	@Override
	public void initChatMemories(ChatMemory memory) {
		this.chatMemoryService = new TracedMemories(memory);
	}

	@Override
	public void initChatMemories(ChatMemoryProvider provider) {
		this.chatMemoryService = new TracedMemories(provider);
	}

	@Override
	public GuardrailService guardrailService() {
		return hasChatMemory() ? this.guardrails.get() : super.guardrailService();
	}

	private void started(InvocationContext invocation) {
		Boundary parent = LangChain4jAdapter.here();
		if (parent == null) {
			LangChain4jAdapter.reportOutsideRun("AI service", this.aiServiceClass.getSimpleName());
			return;
		}
		// Whoever opened a provider call by hand around the service reports its usage.
		if (!(parent instanceof ProviderBoundary) || parent.attachment(Exchange.class) != null) {
			LangChain4jAdapter.guarded(parent, () -> {
				wrapParts();
				adoptConversation(parent, invocation.chatMemoryId());
				Turn.begin(invocation, parent, this.toolService.maxToolCallingRoundTrips());
			});
		}
	}

	private void wrapParts() {
		if (this.wrapped) {
			return;
		}
		synchronized (this) {
			if (!this.wrapped) {
				if (this.chatModel != null) {
					this.chatModel = new TracedChatModel(HiddenParts.trace(this.chatModel), true);
				}
				if (this.streamingChatModel != null) {
					this.streamingChatModel = new TracedStreamingChatModel(HiddenParts.trace(this.streamingChatModel),
							true);
				}
				if (this.retrievalAugmentor != null) {
					this.retrievalAugmentor = new TracedAugmentor(HiddenParts.trace(this.retrievalAugmentor),
							Text.kebab(this.aiServiceClass.getSimpleName()));
				}
				this.wrapped = true;
			}
		}
	}

	/**
	 * Without a {@code @MemoryId}, the service's one memory may have an id of its own.
	 */
	private void adoptConversation(Boundary parent, Object memoryId) {
		ChatMemory memory = (hasChatMemory() && ChatMemoryService.DEFAULT.equals(memoryId))
				? this.chatMemoryService.getChatMemory(ChatMemoryService.DEFAULT) : null;
		TracedMemory.adoptConversation(parent, (memory != null) ? memory.id() : memoryId);
	}

	private void fail(Turn turn, Throwable failure) {
		if (failure.getClass() == RuntimeException.class && String.valueOf(failure.getMessage()).contains(LIMIT_MARK)) {
			turn.limitReached();
		}
		turn.fail(failure);
	}

}
