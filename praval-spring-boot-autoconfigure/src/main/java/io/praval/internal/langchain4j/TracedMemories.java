package io.praval.internal.langchain4j;

import dev.langchain4j.guardrail.GuardrailRequest;
import dev.langchain4j.guardrail.GuardrailRequestParams;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.memory.ChatMemory;
import dev.langchain4j.memory.chat.ChatMemoryProvider;
import dev.langchain4j.service.guardrail.GuardrailService;
import dev.langchain4j.service.memory.ChatMemoryService;
import io.praval.internal.Fields;

/** Gives each call of an AI service its chat memory as a {@link TracedMemory}. */
final class TracedMemories extends ChatMemoryService {

	TracedMemories(ChatMemory memory) {
		super(memory);
	}

	TracedMemories(ChatMemoryProvider provider) {
		super(provider);
	}

	/** Guardrails may cast the memory, so they get the one they would have without us. */
	static GuardrailService hiddenFrom(GuardrailService guardrails) {
		return (GuardrailService) Proxies.ofInterfaces(guardrails, (invocation) -> {
			for (Object argument : invocation.getArguments()) {
				if (argument instanceof GuardrailRequest<?> request
						&& request.requestParams().chatMemory() instanceof TracedMemory traced) {
					Fields.set(GuardrailRequestParams.class, request.requestParams(), "chatMemory",
							unwrap(traced.memory()));
				}
			}
			return invocation.proceed();
		});
	}

	@Override
	public ChatMemory getOrCreateInvocationChatMemory(InvocationContext invocation) {
		ChatMemory memory = super.getOrCreateInvocationChatMemory(invocation);
		return LangChain4jAdapter.isOnAnywhere() ? new TracedMemory(memory, invocation.invocationId()) : memory;
	}

}
