package io.praval.verification.core;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

import io.praval.PravalAgent;
import io.praval.execution.ExecutionObservation;
import io.praval.execution.ExecutionObservation.Status;
import io.praval.verification.TestApp;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Flux;

import org.springframework.context.annotation.Configuration;
import org.springframework.scheduling.annotation.Async;
import org.springframework.scheduling.annotation.EnableAsync;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

/** A call of an agent from its own run, which goes on after the caller has returned. */
class OutlivingCallTests extends SharedApp {

	private CompletableFuture<Void> begun;

	private CompletableFuture<Void> gate;

	@Override
	TestApp startApp() {
		return TestApp.start(List.of(Config.class, Support.class));
	}

	@BeforeEach
	void closeTheGate() {
		this.begun = new CompletableFuture<>();
		this.gate = new CompletableFuture<>();
	}

	@Test
	void oneThatNobodyCanWaitForHasItsOwnRecordAndFailure() {
		outlive(() -> this.app.bean(Support.class).forget(() -> {
			lookUp();
			throw new IllegalStateException();
		}));
		List<ExecutionObservation> records = this.app.awaitRecords(2);
		assertThat(records).extracting("status", "toolCallCount", "parentRunId")
			.containsExactly(tuple(Status.OK, 0L, null), tuple(Status.ERROR, 1L, records.get(0).runId()));
	}

	@Test
	void oneThatJoinedIsInTheRecordOfItsRun() {
		outlive(() -> this.app.bean(Support.class).later(this::lookUp));
		assertThat(this.app.awaitRecords(1).get(0).toolCallCount()).isEqualTo(1);
		assertThat(this.app.count("praval.telemetry.gaps", "reason", "late_fact")).isZero();
	}

	@Test
	void aRunThatOnlyWaitsIsNotJoinedAgain() {
		outlive(() -> this.app.bean(Support.class).later(() -> {
			lookUp();
			this.praval.agent("support").run(this::lookUp);
		}));
		assertThat(this.app.awaitRecords(2)).extracting(ExecutionObservation::toolCallCount).containsExactly(1L, 2L);
	}

	@Test
	void aStreamThatNobodyAsksForDoesNotHoldTheRun() {
		Support support = this.app.bean(Support.class);
		Flux<String> answer = support.stream(() -> Flux.just("cached")
			.switchIfEmpty(support.stream(() -> Flux.just(this.praval.step("load").call(() -> "fallback")))));
		assertThat(answer.blockLast()).isEqualTo("cached");
		assertThat(this.app.records()).extracting(ExecutionObservation::status).containsExactly(Status.OK);
	}

	private void outlive(Runnable call) {
		this.praval.agent("support").run(() -> {
			call.run();
			this.begun.join();
		});
		this.gate.complete(null);
	}

	private void lookUp() {
		this.begun.complete(null);
		this.gate.join();
		this.praval.tool("look-up").call(() -> "found");
	}

	@EnableAsync
	@Configuration(proxyBeanMethods = false)
	static class Config {

	}

	@PravalAgent("support")
	static class Support {

		public Flux<String> stream(Supplier<Flux<String>> work) {
			return work.get();
		}

		@Async
		public void forget(Runnable work) {
			work.run();
		}

		@Async
		public CompletableFuture<Void> later(Runnable work) {
			work.run();
			return CompletableFuture.completedFuture(null);
		}

	}

}
