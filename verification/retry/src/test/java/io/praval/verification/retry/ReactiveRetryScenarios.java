package io.praval.verification.retry;

import io.praval.Praval;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Flux;

import static org.assertj.core.api.Assertions.assertThat;

/** What also holds for the libraries that retry a publisher. */
abstract class ReactiveRetryScenarios extends RetryScenarios {

	@Test
	void aMonoIsRetriedBySubscribingAgain() {
		assertThat(inRun(() -> this.retried.poll(new Flaky(2)).block())).isEqualTo("done");
		assertRetries("poll", BUSY, 2);
		assertAttempts("ERROR", "ERROR", "OK");
	}

	@Test
	void aFluxIsRetriedWithinAReactiveRun() {
		Flux<String> answer = this.app.bean(Praval.class).agent("support").call(() -> this.retried.watch(new Flaky(1)));
		assertThat(answer.collectList().block()).containsExactly("done");
		assertRetries("watch", BUSY, 1);
		assertAttempts("ERROR", "OK");
	}

	@Test
	void subscribingAgainAfterASuccessIsNoRetry() {
		inRun(() -> this.retried.poll(new Flaky(0)).repeat(1).blockLast());
		assertRetries("poll", BUSY, 0);
	}

}
