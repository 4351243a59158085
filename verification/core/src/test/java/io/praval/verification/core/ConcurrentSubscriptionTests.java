package io.praval.verification.core;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;

import io.praval.ProviderOperation;
import io.praval.verification.TestApp;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Hooks;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

/** Subscriptions that overlap, to one publisher whose lambdas hold their operation. */
class ConcurrentSubscriptionTests extends SharedApp {

	@Override
	TestApp startApp() {
		return TestApp.start(List.of(), "management.tracing.sampling.probability=1");
	}

	@Test
	void eachHasWhatItReportedFromAThreadThatHoldsNoRun() {
		List<Sinks.Many<Integer>> replies = new ArrayList<>();
		Flux<Integer> reply = this.praval.provider("openai", "m").call((request) -> Flux.defer(() -> {
			Sinks.Many<Integer> sink = Sinks.many().unicast().onBackpressureBuffer();
			replies.add(sink);
			return sink.asFlux().doOnNext((tokens) -> request.usage(tokens, 0));
		}));
		List.of("a", "b", "c").forEach((agent) -> this.praval.agent(agent).call(() -> reply).subscribe());
		replies.get(1).tryEmitNext(20);
		replies.get(2).tryEmitNext(30);
		replies.get(2).tryEmitComplete();
		replies.get(1).tryEmitComplete();
		replies.get(0).tryEmitNext(10);
		replies.get(0).tryEmitComplete();
		assertThat(this.app.awaitRecords(3)).extracting("agentName", "usage.totalTokens")
			.containsExactly(tuple("c", 30L), tuple("b", 20L), tuple("a", 10L));
	}

	@ParameterizedTest
	@ValueSource(booleans = { false, true })
	void manyOnASchedulerEachKeepTheirOwn(boolean automaticPropagation) {
		if (automaticPropagation) {
			Hooks.enableAutomaticContextPropagation();
		}
		try {
			Mono<String> answer = this.praval.agent("a")
				.call((run) -> Mono.deferContextual((context) -> Mono.just(context.<String>get("user")))
					.doOnNext(run::userId)
					.delayElement(Duration.ofMillis(50))
					.doOnNext(run::conversationId));
			Flux.range(0, 50)
				.flatMap((i) -> answer.contextWrite((context) -> context.put("user", "u" + i)))
				.blockLast();
		}
		finally {
			Hooks.disableAutomaticContextPropagation();
		}
		assertThat(this.app.awaitRecords(50))
			.allSatisfy((record) -> assertThat(record.conversationId()).isNotNull().isEqualTo(record.userId()));
	}

	@Test
	void aReportThatNoSubscriptionCanClaimIsAGap() {
		Sinks.Empty<Void> end = Sinks.empty();
		AtomicReference<ProviderOperation> held = new AtomicReference<>();
		Mono<Void> reply = this.praval.provider("openai", "m").call((request) -> {
			held.set(request);
			return end.asMono();
		});
		reply.subscribe();
		reply.subscribe();
		CompletableFuture.runAsync(() -> held.get().usage(5, 5), (task) -> new Thread(task).start()).join();
		end.tryEmitEmpty();
		assertThat(this.app.spans()).hasSize(2).allMatch((span) -> span.get("gen_ai.usage.input_tokens") == null);
		assertThat(this.app.count("praval.telemetry.gaps", "reason", "report_unclaimed")).isEqualTo(1);
	}

}
