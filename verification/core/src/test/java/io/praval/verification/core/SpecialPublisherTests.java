package io.praval.verification.core;

import java.util.List;

import io.praval.execution.ExecutionObservation.Status;
import io.praval.verification.TestApp;
import org.junit.jupiter.api.Test;
import org.reactivestreams.Publisher;
import reactor.core.CoreSubscriber;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

import static org.assertj.core.api.Assertions.assertThat;

/** What {@code call} returns fits the type that its caller has. */
class SpecialPublisherTests extends SharedApp {

	@Override
	TestApp startApp() {
		return TestApp.start(List.of());
	}

	@Test
	void anUnsafeSinkOfManyStaysASink() {
		Sinks.Many<String> own = Sinks.unsafe().many().replay().all();
		Sinks.Many<String> returned = this.praval.agent("a").call(() -> own);
		returned.tryEmitNext("a");
		own.tryEmitNext("b");
		returned.emitComplete(Sinks.EmitFailureHandler.FAIL_FAST);
		assertThat(own.asFlux().collectList().block()).containsExactly("a", "b");
		assertThat(returned.asFlux().collectList().block()).containsExactly("a", "b");
		assertThat(this.app.awaitRecords(1).get(0).status()).isEqualTo(Status.OK);
	}

	@Test
	void theOtherUnsafeSinksStaySinksThroughNestedCalls() {
		Sinks.One<String> one = nested(Sinks.unsafe().one());
		one.tryEmitValue("a");
		assertThat(one.asMono().block()).isEqualTo("a");
		Sinks.Empty<String> empty = nested(Sinks.unsafe().empty());
		empty.tryEmitEmpty();
		assertThat(empty.asMono().block()).isNull();
		Sinks.ManyWithUpstream<String> fed = nested(Sinks.unsafe().manyWithUpstream().multicastOnBackpressureBuffer());
		fed.subscribeTo(Flux.just("b"));
		assertThat(fed.asFlux().blockLast()).isEqualTo("b");
		assertThat(this.app.awaitRecords(3)).extracting("status").containsOnly(Status.OK);
	}

	@Test
	void aSinksFluxIsStillFollowed() {
		Sinks.Many<String> sink = Sinks.many().unicast().onBackpressureBuffer();
		this.praval.agent("a").call(sink::asFlux).onErrorComplete().subscribe();
		assertThat(this.app.records()).isEmpty();
		sink.tryEmitError(new IllegalStateException());
		assertThat(this.app.awaitRecords(1).get(0).status()).isEqualTo(Status.ERROR);
	}

	@Test
	void aSharedOrCachedPublisherIsStillFollowed() {
		Mono<String> failing = Mono.error(new IllegalStateException());
		for (Publisher<String> shared : List.of(failing.share(), failing.cache(), failing.flux().share(),
				failing.flux().cache())) {
			Flux.from(nested(shared)).onErrorComplete().blockLast();
		}
		assertThat(this.app.awaitRecords(4)).extracting("status").containsOnly(Status.ERROR);
	}

	@Test
	void aPublicKindOfPublisherIsTheSameObject() {
		for (Object publisher : List.of(new Ticks(), Flux.just("a").publish())) {
			assertThat(nested(publisher)).isSameAs(publisher);
		}
		this.app.awaitRecords(2);
	}

	private <T> T nested(T result) {
		return this.praval.agent("a").call(() -> this.praval.step("s").call(() -> result));
	}

	public static class Ticks extends Flux<Long> {

		@Override
		public void subscribe(CoreSubscriber<? super Long> actual) {
			Flux.just(1L).subscribe(actual);
		}

	}

}
