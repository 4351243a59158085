package io.praval.benchmarks;

import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;

import io.micrometer.common.KeyValues;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import io.micrometer.observation.annotation.Observed;
import io.praval.Praval;
import io.praval.PravalAgent;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import reactor.core.observability.micrometer.Micrometer;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * A one-span run through each of the other interfaces, beside its nearest stock equal:
 * the Observation API, {@code @Observed} on a future, and Reactor's observation listener.
 */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init")
public class InterfacesBenchmark extends InEverySetting {

	private static final KeyValues AGENT = Evidence.constants("agent");

	@Param({ "praval", "stock" })
	public String variant;

	private BenchmarkApp app;

	private Agent agent;

	@Setup
	public void start() {
		this.app = this.variant.equals("praval") ? startApp(List.of(PravalAgentBean.class))
				: startApp(List.of(StockAgentBean.class, Desks.ObservedSupport.class), Variants.WITHOUT_PRAVAL,
						"management.observations.annotations.enabled=true");
		this.agent = this.app.bean(Agent.class);
		this.app.requireSpans(4, () -> List.of(programmatic(), future(), mono(), fluxOf100()));
	}

	@TearDown
	public void stop() {
		this.app.close();
	}

	@Benchmark
	public String programmatic() {
		return this.agent.programmatic();
	}

	@Benchmark
	public String future() {
		CompletableFuture<String> answer = new CompletableFuture<>();
		CompletableFuture<String> returned = this.agent.future(answer);
		answer.complete("shipped");
		return returned.join();
	}

	@Benchmark
	public String mono() {
		return Objects.requireNonNull(this.agent.mono().block());
	}

	@Benchmark
	public String fluxOf100() {
		return Objects.requireNonNull(this.agent.flux().blockLast());
	}

	private static Flux<String> chunks() {
		return Flux.range(0, 100).map((i) -> "chunk");
	}

	interface Agent {

		String programmatic();

		CompletableFuture<String> future(CompletableFuture<String> answer);

		Mono<String> mono();

		Flux<String> flux();

	}

	static class PravalAgentBean implements Agent {

		private final Praval praval;

		PravalAgentBean(Praval praval) {
			this.praval = praval;
		}

		@Override
		public String programmatic() {
			return this.praval.agent(Evidence.AGENT).conversationId("chat-1").call(() -> "shipped");
		}

		@Override
		@PravalAgent(Evidence.AGENT)
		public CompletableFuture<String> future(CompletableFuture<String> answer) {
			return answer;
		}

		@Override
		@PravalAgent(Evidence.AGENT)
		public Mono<String> mono() {
			return Mono.fromSupplier(() -> "shipped");
		}

		@Override
		@PravalAgent(Evidence.AGENT)
		public Flux<String> flux() {
			return chunks();
		}

	}

	static class StockAgentBean implements Agent {

		private final ObservationRegistry registry;

		StockAgentBean(ObservationRegistry registry) {
			this.registry = registry;
		}

		@Override
		public String programmatic() {
			return Objects.requireNonNull(observation(this.registry).observe(() -> "shipped"));
		}

		@Override
		@Observed(name = "peer.agent",
				lowCardinalityKeyValues = { "gen_ai.operation.name", "invoke_agent", "openinference.span.kind", "AGENT",
						"gen_ai.agent.id", "support", "gen_ai.agent.name", "support", "praval.observation.kind",
						"agent", "praval.agent.id", "support", "praval.agent.name", "support" })
		public CompletableFuture<String> future(CompletableFuture<String> answer) {
			Evidence.startRun("agent");
			return answer;
		}

		@Override
		public Mono<String> mono() {
			return Mono.fromSupplier(() -> "shipped")
				.tap(Micrometer.observation(this.registry, StockAgentBean::observation));
		}

		@Override
		public Flux<String> flux() {
			return chunks().tap(Micrometer.observation(this.registry, StockAgentBean::observation));
		}

		private static Observation observation(ObservationRegistry registry) {
			Evidence.startRun("agent");
			return Observation.createNotStarted("peer.agent", registry).lowCardinalityKeyValues(AGENT);
		}

	}

}
