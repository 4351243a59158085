package io.praval.verification.retry;

import java.util.function.Supplier;

import io.github.resilience4j.retry.annotation.Retry;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

import org.springframework.retry.annotation.Backoff;
import org.springframework.retry.annotation.Retryable;

/**
 * Retried by Resilience4j or Spring Retry, whichever is switched on. Neither applies a
 * class's annotation to inherited methods.
 */
@Retry(name = "desk")
@Retryable(retryFor = IllegalStateException.class, backoff = @Backoff(20))
class Desk extends Retried {

	@Override
	public String refund(Supplier<String> work) {
		return super.refund(work);
	}

	@Override
	public String book(Supplier<String> work) {
		return super.book(work);
	}

	@Override
	public String answer(Supplier<String> work) {
		return super.answer(work);
	}

	@Override
	public String plain(Supplier<String> work) {
		return super.plain(work);
	}

	@Override
	public Mono<String> poll(Flaky flaky) {
		return super.poll(flaky);
	}

	@Override
	public Flux<String> watch(Flaky flaky) {
		return super.watch(flaky);
	}

}
