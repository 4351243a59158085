package io.praval.internal.langchain4j;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.model.chat.request.ChatRequestParameters;
import dev.langchain4j.service.AiServiceContext;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.langchain4j.service.tool.ToolServiceContext;
import io.praval.internal.boundary.ToolBoundary;

/** Gives each round of an AI service executors that trace their calls. */
final class TracedToolService extends ProxyAwareToolService {

	@Override
	public ToolServiceContext createContext(InvocationContext invocation, UserMessage question,
			List<ChatMessage> messages) {
		return traced(super.createContext(invocation, question, messages), invocation);
	}

	/** Dynamic providers can add tools in any round. */
	@Override
	public NextChatRequest prepareNextChatRequest(AiServiceContext service, Object memoryId, List<ChatMessage> messages,
			InvocationContext invocation, ToolServiceContext tools,
			Map<ToolExecutionRequest, ToolExecutionResult> results, ChatRequestParameters parameters) {
		NextChatRequest next = super.prepareNextChatRequest(service, memoryId, messages, invocation, tools, results,
				parameters);
		return (next.toolServiceContext() == tools) ? next : new NextChatRequest(next.chatRequest(), next.messages(),
				traced(next.toolServiceContext(), invocation), next.parameters());
	}

	/** A call of a tool that does not exist has failed, whatever the strategy answers. */
	@Override
	public ToolExecutionResult applyToolHallucinationStrategy(ToolExecutionRequest request) {
		Turn turn = Turn.current();
		if (turn == null) {
			return super.applyToolHallucinationStrategy(request);
		}
		ToolBoundary tool = TracedToolExecutor.describe(request, turn);
		tool.fail("unknown_tool");
		return tool.call(() -> super.applyToolHallucinationStrategy(request));
	}

	private static ToolServiceContext traced(ToolServiceContext tools, InvocationContext invocation) {
		if (tools.toolExecutors().isEmpty() || Turn.of(invocation.invocationId()) == null) {
			return tools;
		}
		Map<String, ToolExecutor> executors = new HashMap<>(tools.toolExecutors());
		executors
			.replaceAll((name, executor) -> (executor instanceof Traced) ? executor : new TracedToolExecutor(executor));
		return tools.toBuilder().toolExecutors(executors).build();
	}

}
