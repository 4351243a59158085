package io.praval.verification.core;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;

import io.praval.Praval;
import io.praval.PravalAgent;
import io.praval.execution.ExecutionObservation.Status;
import io.praval.verification.TestApp;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

/** A run whose {@code Mono} gives an entity with a stream in it. */
class MonoOfStreamTests extends SharedApp {

	@Override
	TestApp startApp() {
		return TestApp.start(List.of(Endpoints.class), "spring.main.web-application-type=servlet",
				"logging.level.org.apache.catalina=off", "praval.content.enabled=true");
	}

	@Test
	void lastsAsLongAsTheStreamWhichIsItsAnswer() throws Exception {
		HttpResponse<String> response = HttpClient.newHttpClient()
			.send(HttpRequest.newBuilder(URI.create(this.app.baseUrl() + "/stream?fail=false")).build(),
					HttpResponse.BodyHandlers.ofString());
		assertThat(response.statusCode()).isEqualTo(202);
		assertThat(response.body()).contains("found");
		assertThat(this.app.awaitRecords(1)).extracting("status", "toolCallCount")
			.containsExactly(tuple(Status.OK, 1L));
		assertThat(this.app.span("praval.agent.invoke").get("output.value")).isEqualTo("found");
	}

	@Test
	void failsWithTheStreamEvenIfTheMonoIsCancelledOnceItHasItsValue() {
		Flux<String> body = this.app.bean(Endpoints.class).stream(true).flux().take(1).blockLast().getBody();
		assertThat(this.app.records()).isEmpty();
		assertThatThrownBy(body::blockLast).isInstanceOf(IllegalStateException.class);
		assertThat(this.app.awaitRecords(1).get(0).status()).isEqualTo(Status.ERROR);
	}

	@Test
	void hasAPlainEntitysBodyAsItsAnswer() {
		ResponseEntity<String> entity = ResponseEntity.ok("found");
		assertThat(this.praval.agent("a").call(() -> Mono.just(entity)).block()).isSameAs(entity);
		assertThat(this.app.span("praval.agent.invoke").get("output.value")).isEqualTo("found");
	}

	@Test
	void leavesAValueThatOnlyLooksLikeWork() {
		Callable<String> undo = () -> "undone";
		assertThat(this.praval.agent("a").call(() -> Mono.just(undo)).block()).isSameAs(undo);
		assertThat(this.app.records()).hasSize(1);
		this.praval.agent("b")
			.run(() -> this.praval.tool("fetch")
				.call(() -> Mono.just(ResponseEntity.status(404).body(Flux.just("unread"))))
				.block());
		assertThat(this.app.spans("tool.invoke")).hasSize(1);
	}

	@RestController
	static class Endpoints {

		@Autowired
		private Praval praval;

		@PravalAgent
		@GetMapping(path = "/stream", produces = "text/event-stream")
		Mono<ResponseEntity<Flux<String>>> stream(@RequestParam boolean fail) {
			Flux<String> body = fail ? Flux.error(new IllegalStateException())
					: Flux.defer(() -> Flux.just(this.praval.tool("t").call(() -> "found")));
			return Mono.just(ResponseEntity.accepted().body(body)).delayElement(Duration.ofMillis(10));
		}

	}

}
