package io.praval.internal.langchain4j;

import java.util.stream.Stream;

import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.memory.ChatMemory;
import dev.langchain4j.memory.chat.ChatMemoryProvider;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.memory.chat.TokenWindowChatMemory;
import dev.langchain4j.service.AiServiceContext;
import dev.langchain4j.service.guardrail.GuardrailService;
import dev.langchain4j.service.memory.ChatMemoryService;
import org.jspecify.annotations.Nullable;

/** Gives each call of an AI service its chat memory as a {@link TracedMemory}. */
final class TracedMemories extends ChatMemoryService {

	private final AiServiceContext service;

	/** Not known until the service is built. */
	private volatile @Nullable Boolean hasGuardrails;

	TracedMemories(ChatMemory memory, AiServiceContext service) {
		super(memory);
		this.service = service;
	}

	TracedMemories(ChatMemoryProvider provider, AiServiceContext service) {
		super(provider);
		this.service = service;
	}

	@Override
	public ChatMemory getOrCreateInvocationChatMemory(InvocationContext invocation) {
		ChatMemory memory = super.getOrCreateInvocationChatMemory(invocation);
		return (LangChain4jAdapter.isOnAnywhere() && !mayBeCast(unwrap(memory)))
				? new TracedMemory(memory, invocation.invocationId()) : memory;
	}

	/**
	 * Guardrails are handed the memory, and may cast it to the application's own class.
	 */
	private boolean mayBeCast(ChatMemory memory) {
		if (memory instanceof MessageWindowChatMemory || memory instanceof TokenWindowChatMemory) {
			return false;
		}
		Boolean guarded = this.hasGuardrails;
		if (guarded == null) {
			GuardrailService guardrails = this.service.guardrailService();
			guarded = Stream.of(this.service.aiServiceClass.getMethods())
				.anyMatch((method) -> guardrails.hasInputGuardrails(method) || guardrails.hasOutputGuardrails(method));
			this.hasGuardrails = guarded;
		}
		return guarded;
	}

}
