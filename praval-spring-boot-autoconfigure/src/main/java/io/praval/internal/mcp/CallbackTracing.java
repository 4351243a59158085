package io.praval.internal.mcp;

import io.praval.internal.Fields;
import io.praval.internal.boundary.Boundary;
import io.praval.internal.boundary.BoundaryCustomizer;
import io.praval.observation.PravalObservationDocumentation.SpanKind;

import org.springframework.ai.mcp.AsyncMcpToolCallback;
import org.springframework.ai.mcp.SyncMcpToolCallback;
import org.springframework.ai.tool.ToolCallback;

/** Makes the span of Spring AI's call to an MCP tool the client span of that call. */
public final class CallbackTracing implements BoundaryCustomizer {

	private final McpTracing tracing;

	public CallbackTracing(McpTracing tracing) {
		this.tracing = tracing;
	}

	@Override
	public void beforeStart(Boundary boundary) {
		ToolCallback callback = boundary.attachment(ToolCallback.class);
		if (callback instanceof SyncMcpToolCallback || callback instanceof AsyncMcpToolCallback) {
			boundary.spanKind(SpanKind.CLIENT);
			boundary.attach(ClientTracing.CoversCall.class, new ClientTracing.CoversCall());
			// A client that was built by hand and is no bean can be reached only here.
			Fields.replace(callback, "mcpClient", Object.class, this.tracing::trace);
		}
	}

}
