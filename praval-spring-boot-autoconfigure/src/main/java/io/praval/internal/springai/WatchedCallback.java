package io.praval.internal.springai;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

import io.praval.internal.Fields;
import io.praval.internal.boundary.Boundary;
import io.praval.internal.boundary.BoundaryScope;
import io.praval.internal.boundary.ToolBoundary;
import org.jspecify.annotations.Nullable;

import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.definition.ToolDefinition;
import org.springframework.ai.tool.metadata.ToolMetadata;

/**
 * A tool of a request whose tool manager is out of reach, as that of
 * {@code ChatClient.create(model)} is. It also leads the next round back to the run.
 */
final class WatchedCallback implements ToolCallback {

	/** The field of a request's options that holds its tools. */
	static final String FIELD = "toolCallbacks";

	private final ToolCallback delegate;

	private final SpringAiAdapter adapter;

	private volatile Round round;

	private WatchedCallback(ToolCallback delegate, SpringAiAdapter adapter, Round round) {
		this.delegate = delegate;
		this.adapter = adapter;
		this.round = round;
	}

	/** Wraps the tools in the round's options, which are its request's own copy. */
	static void install(SpringAiAdapter adapter, Round round) {
		List<ToolCallback> callbacks = callbacksIn(round.options);
		if (round.options == null || callbacks.isEmpty()) {
			return;
		}
		List<ToolCallback> watched = new ArrayList<>(callbacks.size());
		for (ToolCallback callback : callbacks) {
			WatchedCallback wrapper = (callback instanceof WatchedCallback earlier) ? earlier
					: new WatchedCallback(callback, adapter, round);
			wrapper.round = round;
			watched.add(wrapper);
		}
		Fields.replace(round.options, FIELD, List.class, (original) -> watched);
	}

	static @Nullable Boundary parentIn(@Nullable ChatOptions options) {
		List<ToolCallback> callbacks = callbacksIn(options);
		return (!callbacks.isEmpty() && callbacks.get(0) instanceof WatchedCallback first) ? first.parent() : null;
	}

	static List<ToolCallback> callbacksIn(@Nullable ChatOptions options) {
		List<ToolCallback> callbacks = (options instanceof ToolCallingChatOptions tools) ? tools.getToolCallbacks()
				: null;
		return (callbacks != null) ? callbacks : List.of();
	}

	static ToolCallback unwrap(ToolCallback callback) {
		return (callback instanceof WatchedCallback watched) ? watched.delegate : callback;
	}

	@Override
	public ToolDefinition getToolDefinition() {
		return this.delegate.getToolDefinition();
	}

	@Override
	public ToolMetadata getToolMetadata() {
		return this.delegate.getToolMetadata();
	}

	@Override
	public String call(String input) {
		return watch(input, () -> this.delegate.call(input));
	}

	@Override
	public String call(String input, @Nullable ToolContext context) {
		return watch(input, () -> this.delegate.call(input, context));
	}

	private String watch(String input, Supplier<String> work) {
		ToolBoundary tool = begin(input);
		if (tool == null) {
			return work.get();
		}
		BoundaryScope scope = tool.open();
		try (scope) {
			String result = work.get();
			tool.result(result);
			return result;
		}
		catch (Throwable ex) {
			tool.fail(ToolTap.causeOf(ex));
			throw ex;
		}
		finally {
			tool.end();
		}
	}

	private @Nullable ToolBoundary begin(String input) {
		try {
			String name = getToolDefinition().name();
			Boundary found = Parents.ofTool();
			Boundary parent = (found != null) ? found : parent();
			boolean observed = parent instanceof ToolBoundary && parent != this.round.parent
					&& parent.name().equals(name);
			if (observed || parent == null || parent.run() == null || !this.adapter.isOn()) {
				return null;
			}
			this.round.settle();
			return ToolTap.start(parent, name, input, null);
		}
		catch (RuntimeException | LinkageError ex) {
			this.adapter.fault(ex);
			return null;
		}
	}

	private @Nullable Boundary parent() {
		Boundary parent = this.round.parent;
		return parent.isOpen() ? parent : null;
	}

}
