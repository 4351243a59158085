package io.praval.internal.springai;

import java.util.ArrayList;
import java.util.List;

import io.praval.internal.boundary.ActiveBoundary;
import io.praval.internal.boundary.Boundary;
import io.praval.internal.boundary.BoundaryScope;
import io.praval.internal.boundary.ToolBoundary;
import org.jspecify.annotations.Nullable;

import org.springframework.ai.chat.messages.AssistantMessage.ToolCall;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.model.tool.ToolExecutionResult;
import org.springframework.ai.tool.definition.ToolDefinition;

/**
 * Sees each round of tool calls: it puts the run on the thread, ends the round that
 * asked, and reports the calls that never ran, which have no observation.
 *
 * @param delegate the model's or advisor's own manager
 * @param adapter the adapter
 */
record WatchedManager(ToolCallingManager delegate, SpringAiAdapter adapter) implements ToolCallingManager {

	@Override
	public List<ToolDefinition> resolveToolDefinitions(ToolCallingChatOptions options) {
		return this.delegate.resolveToolDefinitions(options);
	}

	@Override
	public ToolExecutionResult executeToolCalls(Prompt prompt, ChatResponse response) {
		Boundary parent = prepare(prompt, response);
		if (parent == null) {
			return this.delegate.executeToolCalls(prompt, response);
		}
		BoundaryScope scope = (parent != ActiveBoundary.peek()) ? parent.open() : null;
		try (scope) {
			ToolExecutionResult result = this.delegate.executeToolCalls(prompt, response);
			this.adapter.guard(() -> reportUnrun(parent, response, result));
			return result;
		}
		catch (RuntimeException ex) {
			this.adapter.guard(() -> reportUnrun(parent, response, ex));
			throw ex;
		}
	}

	private @Nullable Boundary prepare(Prompt prompt, ChatResponse response) {
		if (!this.adapter.isOn()) {
			return null;
		}
		try {
			Round asking = Round.streamed(Parents.named(Parents.streamObservation()));
			if (asking != null && asking.options == prompt.getOptions()) {
				asking.chunk(response);
				asking.complete(response);
			}
			Boundary found = Parents.ofTool();
			Boundary parent = (found != null) ? found : WatchedCallback.parentIn(prompt.getOptions());
			return (parent != null && parent.run() != null) ? parent : null;
		}
		catch (RuntimeException | LinkageError ex) {
			this.adapter.fault(ex);
			return null;
		}
	}

	private void reportUnrun(Boundary parent, ChatResponse response, Object outcome) {
		Rounds rounds = Rounds.under(parent);
		List<ToolCall> unrun = new ArrayList<>(0);
		for (Generation generation : response.getResults()) {
			for (ToolCall call : generation.getOutput().getToolCalls()) {
				if (rounds.take(call::equals) != null) {
					unrun.add(call);
				}
			}
		}
		if (outcome instanceof IllegalStateException failure) {
			unrun.stream()
				.filter((call) -> ("No ToolCallback found for tool name: " + call.name()).equals(failure.getMessage()))
				.findFirst()
				.ifPresent((call) -> reportUnknown(parent, call));
		}
		else if (!unrun.isEmpty() || outcome instanceof Throwable) {
			this.adapter.version.reportLimit(parent, outcome,
					(id) -> unrun.stream().anyMatch((call) -> id.equals(call.id())));
		}
	}

	private static void reportUnknown(Boundary parent, ToolCall call) {
		ToolBoundary tool = parent.engine().tool(call.name());
		tool.callId(call.id());
		tool.argumentsText(call.arguments());
		BoundaryTap.start(tool, parent, true);
		tool.fail("unknown_tool");
		tool.end();
	}

}
