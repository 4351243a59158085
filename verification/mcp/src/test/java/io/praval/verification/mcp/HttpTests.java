package io.praval.verification.mcp;

import java.net.URI;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;

import io.praval.execution.ExecutionObservation;
import io.praval.execution.ExecutionObservation.FactStatus;
import io.praval.execution.ExecutionObservation.ToolCall;
import io.praval.verification.TestApp;
import io.praval.verification.WireSpan;
import io.praval.verification.mcp.Deployment.Trace;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import reactor.core.Disposable;
import reactor.core.publisher.Hooks;
import reactor.core.scheduler.Schedulers;

import static io.praval.verification.mcp.Deployment.request;
import static org.assertj.core.api.Assertions.assertThat;

class HttpTests {

	@Nested
	class Blocking extends SessionContract {

		@Override
		Deployment deploy() {
			return new Deployment(
					HttpWarehouse.start("STREAMABLE", "SYNC", "management.tracing.sampling.probability=1"), "SYNC");
		}

		@Test
		void spansNameTheServerAndLinkItsHttpSpan() {
			this.apps.callAs("located", request("check-stock", "A1"));
			Trace trace = this.apps.traceOf("located");
			URI url = URI.create(((HttpWarehouse) this.apps.server).app().baseUrl());
			assertThat(trace.tool("CLIENT").attributes()).containsEntry("server.address", "127.0.0.1")
				.containsEntry("server.port", (long) url.getPort());
			assertThat(trace.tool("SERVER").attributes()).containsKey("mcp.session.id");
			TestApp.await(() -> assertThat(this.apps.server.spans())
				.filteredOn((span) -> trace.tool("SERVER").linkedSpanIds().contains(span.spanId()))
				.extracting(WireSpan::name)
				.containsExactly("http post /mcp"));
		}

		@Test
		void parallelRunsOfOneTraceEachGetTheirOwnSamplingRequest() {
			ExecutorService pool = Executors.newFixedThreadPool(6);
			this.apps.praval().workflow("fan-out").call(() -> {
				List<CompletableFuture<?>> runs = IntStream.rangeClosed(1, 6)
					.<CompletableFuture<?>>mapToObj((n) -> CompletableFuture.supplyAsync(
							() -> this.apps.callAs("branch-" + n, request("describe", "x".repeat(n))),
							this.apps.praval().wrap(pool)))
					.toList();
				return runs.stream().map(CompletableFuture::join).count();
			});
			pool.shutdown();
			for (int n = 1; n <= 6; n++) {
				assertThat(this.apps.recordOf("branch-" + n).usage().inputTokens()).isEqualTo(n);
			}
		}

		@Test
		void agentBehindAToolIsInTheCallersTraceWithARecordOfItsOwn() {
			this.apps.callAs("delegating", request("investigate", "A1"));
			Trace trace = this.apps.traceOf("delegating");
			TestApp server = ((HttpWarehouse) this.apps.server).app();
			ExecutionObservation inspector = server.awaitRecords(1).get(0);
			assertThat(inspector.traceId()).isEqualTo(trace.record().traceId());
			assertThat(inspector.toolCalls()).extracting(ToolCall::name).containsExactly("open-box");
			assertThat(trace.record().toolCalls()).extracting(ToolCall::name).containsExactly("investigate");
			assertThat(server.count("praval.tool.invocations", "gen_ai.tool.name", "investigate")).isEqualTo(1);
		}

		@Test
		void callOutsideARunIsCountedAsAGap() {
			double before = this.apps.desk.count("praval.telemetry.gaps", "reason", "outside_run");
			this.apps.callOutsideRun(request("check-stock", "A1"));
			assertThat(this.apps.desk.count("praval.telemetry.gaps", "reason", "outside_run")).isEqualTo(before + 1);
		}

		@Test
		void tracingAClientAgainChangesNothing() {
			assertThat(this.apps.praval().proxy(this.apps.syncClient())).isSameAs(this.apps.syncClient());
		}

	}

	@Nested
	class Reactive extends SessionContract {

		@Override
		Deployment deploy() {
			return new Deployment(HttpWarehouse.start("STREAMABLE", "ASYNC"), "ASYNC");
		}

		@Test
		void eachSubscriptionIsACallAndNoneIsNone() {
			this.apps.praval().agent("twice").call(() -> {
				this.apps.asyncClient().callTool(request("refuse", "A1"));
				return this.apps.asyncClient().callTool(request("check-stock", "A1")).repeat(1).blockLast();
			});
			assertThat(this.apps.recordOf("twice").toolCalls()).extracting(ToolCall::name)
				.containsExactly("check-stock", "check-stock");
		}

		@Test
		void callSubscribedOnAnotherThreadStaysInTheRunThatWaits() {
			this.apps.praval()
				.agent("waiting")
				.call(() -> this.apps.asyncClient()
					.callTool(request("check-stock", "A1"))
					.subscribeOn(Schedulers.parallel())
					.block());
			assertThat(this.apps.traceOf("waiting").record().toolCalls()).hasSize(1);
		}

		@Test
		void cancelledCallEndsAsCancelled() {
			this.apps.praval().agent("impatient").call(() -> {
				Disposable call = this.apps.asyncClient().callTool(request("linger", "30000")).subscribe();
				call.dispose();
				return null;
			});
			assertThat(this.apps.recordOf("impatient").toolCalls()).extracting(ToolCall::status)
				.containsExactly(FactStatus.CANCELLED);
		}

	}

	@Nested
	class AutomaticPropagation extends SessionContract {

		@Override
		Deployment deploy() {
			Hooks.enableAutomaticContextPropagation();
			return new Deployment(HttpWarehouse.start("STREAMABLE", "ASYNC"), "ASYNC");
		}

		@AfterAll
		void switchOff() {
			Hooks.disableAutomaticContextPropagation();
		}

	}

	@Nested
	class Stateless extends CallContract {

		@Override
		Deployment deploy() {
			return new Deployment(HttpWarehouse.start("STATELESS", "SYNC"), "SYNC");
		}

	}

	@Nested
	class ServerSentEvents extends SessionContract {

		@Override
		Deployment deploy() {
			return new Deployment(HttpWarehouse.start("SSE", "SYNC"), "SYNC");
		}

	}

}
