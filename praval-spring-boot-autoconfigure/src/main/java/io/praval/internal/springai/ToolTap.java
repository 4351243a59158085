package io.praval.internal.springai;

import io.praval.internal.boundary.Boundary;
import io.praval.internal.boundary.ToolBoundary;
import org.jspecify.annotations.Nullable;

import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.execution.ToolExecutionException;
import org.springframework.ai.tool.observation.ToolCallingObservationContext;
import org.springframework.util.StringUtils;

/** One tool call. */
final class ToolTap extends BoundaryTap {

	private final ToolCallingObservationContext context;

	private ToolTap(ToolBoundary boundary, ToolCallingObservationContext context) {
		super(boundary, true);
		this.context = context;
	}

	/** Starts a tool call, with the id that the model gave it. */
	static ToolBoundary start(Boundary parent, String name, String arguments, @Nullable String callId) {
		Rounds.Requested requested = Rounds.under(parent)
			.take((call) -> name.equals(call.name()) && ((callId != null) ? callId.equals(call.id())
					: arguments.equals(StringUtils.hasText(call.arguments()) ? call.arguments() : "{}")));
		ToolBoundary tool = parent.engine().tool(name);
		tool.callId((requested != null) ? requested.call().id() : callId);
		tool.argumentsText(arguments);
		tool.absorbMethod();
		for (ToolCallback callback : WatchedCallback.callbacksIn((requested != null) ? requested.options() : null)) {
			if (name.equals(callback.getToolDefinition().name())) {
				// The MCP adapter knows its tools by this.
				tool.attach(ToolCallback.class, WatchedCallback.unwrap(callback));
				break;
			}
		}
		start(tool, parent, true);
		return tool;
	}

	/** What the tool threw, without Spring AI's wrapper. */
	static Throwable causeOf(Throwable failure) {
		return (failure instanceof ToolExecutionException && failure.getCause() != null) ? failure.getCause() : failure;
	}

	@Override
	void fail(Throwable failure) {
		super.fail(causeOf(failure));
	}

	@Override
	void read() {
		// After a failure the result is the exception's message.
		if (this.boundary.errorType() == null) {
			this.boundary.result(this.context.getToolCallResult());
		}
	}

	static final class Starter extends Translator<ToolCallingObservationContext> {

		private final SpringAiAdapter adapter;

		Starter(SpringAiAdapter adapter) {
			super(ToolCallingObservationContext.class);
			this.adapter = adapter;
		}

		@Override
		@Nullable Boundary parentOf(ToolCallingObservationContext context) {
			return Parents.ofTool();
		}

		@Override
		Tap start(ToolCallingObservationContext context, Boundary parent) {
			return new ToolTap(ToolTap.start(parent, context.getToolDefinition().name(), context.getToolCallArguments(),
					this.adapter.version.callId(context)), context);
		}

		@Override
		void outsideRun(ToolCallingObservationContext context, @Nullable Boundary parent) {
			this.adapter.reportOutsideRun(parent, "tool call", context.getToolDefinition().name());
		}

	}

}
