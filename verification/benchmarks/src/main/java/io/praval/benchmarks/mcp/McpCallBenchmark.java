package io.praval.benchmarks.mcp;

import java.util.List;
import java.util.Map;

import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import io.praval.Praval;
import io.praval.benchmarks.BenchmarkApp;
import io.praval.benchmarks.InEverySetting;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

import org.springframework.ai.mcp.McpToolUtils;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.function.FunctionToolCallback;
import org.springframework.util.Assert;

/** A run with one MCP call. Client and server share the thread, so both are counted. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init")
public class McpCallBenchmark extends InEverySetting {

	private static final Map<String, Integer> SPANS = Map.of("praval", 3, "run-only", 1, "untraced", 0);

	private static final CallToolRequest REQUEST = new CallToolRequest("stock", Map.of("sku", "A1"));

	@Param({ "praval", "run-only", "untraced" })
	public String variant;

	private BenchmarkApp app;

	private Praval praval;

	private McpSyncClient client;

	@Setup
	public void start() {
		this.app = startApp(List.of(), "praval.enabled=" + !this.variant.equals("untraced"),
				"praval.mcp.enabled=" + this.variant.equals("praval"));
		this.praval = this.app.bean(Praval.class);
		InProcessLink link = new InProcessLink();
		ToolCallback stock = FunctionToolCallback.builder("stock", (Item item) -> "3 of " + item.sku())
			.inputType(Item.class)
			.build();
		this.praval.proxy(McpServer.sync(link)
			.immediateExecution(true)
			.tools(McpToolUtils.toStatelessSyncToolSpecification(stock, null))
			.build());
		this.client = this.praval.proxy(McpClient.sync(link).build());
		Assert.state(Boolean.FALSE.equals(call().isError()), "The tool failed");
		this.app.requireSpans(SPANS.getOrDefault(this.variant, -1), this::call);
	}

	@TearDown
	public void stop() {
		this.app.close();
	}

	@Benchmark
	public CallToolResult call() {
		return this.praval.agent("desk").call(() -> this.client.callTool(REQUEST));
	}

	public record Item(String sku) {

	}

}
