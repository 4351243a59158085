package io.praval.verification.retry;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

import io.github.resilience4j.retry.RetryConfig;
import io.github.resilience4j.retry.RetryRegistry;
import io.github.resilience4j.retry.annotation.Retry;
import io.praval.PravalTool;
import io.praval.autoconfigure.PravalRetryAutoConfiguration;
import io.praval.verification.TestApp;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Mono;

import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.Mockito.mock;

class Resilience4jTests extends ReactiveRetryScenarios {

	@Override
	TestApp start() {
		return TestApp.start(List.of(Desk.class, Counter.class),
				"resilience4j.retry.configs.default.wait-duration=20ms",
				"resilience4j.retry.configs.default.retry-exceptions=" + BUSY,
				"resilience4j.retry.instances.desk.base-config=default");
	}

	@Override
	String retry(Supplier<String> work) {
		return this.app.bean(RetryRegistry.class).retry("desk").executeSupplier(work);
	}

	@Test
	void aFuturesLaterAttemptsStayInTheRunOnTheLibrarysTimer() {
		assertThat(inRun(() -> this.app.bean(Counter.class).later(new Flaky(2)).join())).isEqualTo("done");
		assertRetries("later", BUSY, 2);
		assertAttempts("ERROR", "ERROR", "OK");
	}

	@Test
	void aRetryForAResultHasNoReason() {
		this.app.bean(RetryRegistry.class)
			.retry("picky",
					RetryConfig.custom().intervalFunction(attempt -> 20L).retryOnResult(Boolean.TRUE::equals).build());
		inRun(() -> String.valueOf(this.app.bean(Counter.class).isBusy(new Flaky(1))));
		assertRetries("isBusy", null, 1);
		assertAttempts("OK", "OK");
	}

	@Test
	void anInstanceThatIsAddedLaterIsNamedWhenNothingElseIs() {
		inRun(() -> this.app.bean(RetryRegistry.class).retry("ledger").executeSupplier(new Flaky(1)::call));
		assertRetries("ledger", BUSY, 1);
	}

	@Test
	void aBlockingCallIsRecordedAfterAPublisherHasUsedTheSameInstance() {
		inRun(() -> this.retried.poll(new Flaky(0)).block() + retry(new Flaky(1)::call));
		assertRetries("desk", BUSY, 1);
	}

	@Test
	void aPublisherWhoseInstanceIsNamedByAnExpressionCountsOnce() {
		inRun(() -> this.app.bean(Counter.class).pollWith("chosen", new Flaky(1)).block());
		assertRetries("pollWith", BUSY, 1);
	}

	@Test
	void aRetryInsideAFallbackIsRecorded() {
		Supplier<String> fallback = () -> retry(new Flaky(1)::call);
		assertThat(inRun(() -> this.app.bean(Counter.class).orElse(fallback))).isEqualTo("done");
		assertRetries("desk", BUSY, 1);
	}

	@Test
	void aTestsMocksDoNotStopStartUp() {
		new ApplicationContextRunner().withConfiguration(AutoConfigurations.of(PravalRetryAutoConfiguration.class))
			.withBean(RetryRegistry.class, () -> mock(RetryRegistry.class))
			.withBean(io.github.resilience4j.retry.Retry.class, () -> mock(io.github.resilience4j.retry.Retry.class))
			.run((context) -> assertThat(context).hasNotFailed().hasBean("pravalResilience4jRetries"));
	}

	static class Counter {

		@PravalTool
		@Retry(name = "desk")
		public CompletableFuture<String> later(Flaky flaky) {
			return CompletableFuture.supplyAsync(flaky::call);
		}

		@PravalTool
		@Retry(name = "picky")
		public boolean isBusy(Flaky flaky) {
			return flaky.fails();
		}

		@PravalTool
		@Retry(name = "#root.args[0]")
		public Mono<String> pollWith(String instance, Flaky flaky) {
			return Mono.fromCallable(flaky::call);
		}

		@Retry(name = "desk", fallbackMethod = "fallBack")
		public String orElse(Supplier<String> fallback) {
			throw new UnsupportedOperationException();
		}

		@SuppressWarnings("unused")
		private String fallBack(Supplier<String> fallback, UnsupportedOperationException failure) {
			return fallback.get();
		}

	}

}
