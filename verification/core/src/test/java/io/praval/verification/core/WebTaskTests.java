package io.praval.verification.core;

import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Supplier;

import io.praval.Praval;
import io.praval.PravalAgent;
import io.praval.PravalWorkflow;
import io.praval.autoconfigure.PravalAutoConfiguration;
import io.praval.autoconfigure.PravalWebAutoConfiguration;
import io.praval.execution.ExecutionObservation;
import io.praval.execution.ExecutionObservation.Status;
import io.praval.execution.ObservationRecorder;
import io.praval.internal.web.TaskFollower;
import io.praval.verification.TestApp;
import io.praval.verification.WireSpan;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.publisher.Mono;

import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.context.request.async.WebAsyncTask;
import org.springframework.web.servlet.mvc.method.annotation.StreamingResponseBody;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

/** Runs that return work for Spring MVC, or their caller, to do later. */
class WebTaskTests extends SharedApp {

	@Override
	TestApp startApp() {
		return TestApp.start(List.of(Endpoints.class, Desk.class), "spring.main.web-application-type=servlet",
				"management.tracing.sampling.probability=1", "logging.level.org.apache.catalina=off",
				"praval.content.enabled=true", "spring.mvc.async.request-timeout=1s");
	}

	static List<String> forms() {
		return List.of("callable", "own-callable", "task", "body", "entity", "own-entity", "callable-body");
	}

	@ParameterizedTest
	@MethodSource("forms")
	void theWorkIsInTheRun(String form) throws Exception {
		assertThat(get("/" + form + "/answer").body()).isEqualTo("found");
		WireSpan run = this.app.span("praval.agent.invoke");
		assertThat(this.app.span("tool.invoke").parentId()).isEqualTo(run.spanId());
		assertThat(run.parentId()).isEqualTo(this.app.span("http get /" + form + "/{how}").spanId());
		assertThat(this.app.awaitRecords(1)).extracting("status", "toolCallCount")
			.containsExactly(tuple(Status.OK, 1L));
	}

	@ParameterizedTest
	@MethodSource("forms")
	void itsFailureFailsTheRun(String form) throws Exception {
		assertThat(get("/" + form + "/fail").statusCode()).isEqualTo(500);
		assertThat(this.app.awaitRecords(1)).extracting("status", "errorType")
			.containsExactly(tuple(Status.ERROR, "java.lang.IllegalStateException"));
	}

	@ParameterizedTest
	@ValueSource(strings = { "callable", "task", "entity" })
	void aRequestThatTimesOutIsATimeOutWithTheInterruptedCall(String form) throws Exception {
		get("/" + form + "/hang");
		assertThat(this.app.awaitRecords(1)).extracting("status", "toolCallCount")
			.containsExactly(tuple(Status.TIMEOUT, 1L));
	}

	@Test
	void aTaskThatNeverGetsAThreadEndsWithItsRequest() throws Exception {
		assertThat(get("/starved").body()).isEqualTo("busy");
		assertThat(this.app.awaitRecords(1).get(0).status()).isEqualTo(Status.TIMEOUT);
	}

	@Test
	void aClientThatLeavesCancelsTheRun() throws Exception {
		try (Socket client = new Socket("127.0.0.1", URI.create(this.app.baseUrl()).getPort())) {
			client.getOutputStream()
				.write("GET /endless HTTP/1.1\r\nHost: localhost\r\n\r\n".getBytes(StandardCharsets.UTF_8));
			assertThat(client.getInputStream().read()).isPositive();
		}
		assertThat(this.app.awaitRecords(1).get(0).status()).isEqualTo(Status.CANCELLED);
	}

	@ParameterizedTest
	@ValueSource(strings = { "/nested-task", "/nested-callable" })
	void workThatAnOuterRunPassesOnIsInBothAndItsValueIsTheOutput(String path) throws Exception {
		assertThat(get(path).body()).isEqualTo("found");
		assertThat(this.app.awaitRecords(2)).extracting("agentName", "toolCallCount")
			.containsExactly(tuple("desk", 1L), tuple(null, 1L));
		WireSpan agent = this.app.span("praval.agent.invoke");
		assertThat(this.app.span("tool.invoke").parentId()).isEqualTo(agent.spanId());
		assertThat(agent.parentId()).isEqualTo(this.app.span("praval.workflow.invoke").spanId());
		assertThat(agent.get("output.value")).isEqualTo("found");
	}

	@Test
	void aTaskThatTheRequestDropsStillEnds() throws Exception {
		assertThat(get("/dropped").body()).isEqualTo("true");
		assertThat(this.app.awaitRecords(1).get(0).status()).isEqualTo(Status.OK);
	}

	@Test
	void withNoRequestEachCallIsARunAndTheExceptionIsTheSame() throws Exception {
		IOException failure = new IOException();
		Callable<String> work = this.app.bean(Desk.class).later(() -> {
			this.praval.tool("t").call(() -> "found");
			throw failure;
		});
		assertThat(this.app.spans()).isEmpty();
		assertThatThrownBy(work::call).isSameAs(failure);
		assertThatThrownBy(work::call).isSameAs(failure);
		assertThat(this.app.awaitRecords(2)).extracting("status", "toolCallCount")
			.containsOnly(tuple(Status.ERROR, 1L));
	}

	@Test
	void workOfTheApplicationsOwnTypeIsTheSameObject() {
		Job job = new Job(() -> "found");
		assertThat(this.praval.agent("a").<Job, RuntimeException>call(() -> job)).isSameAs(job);
		assertThat(this.app.awaitRecords(1).get(0).status()).isEqualTo(Status.OK);
	}

	@Test
	void aCallableIsFollowedWithoutSpringMvcToo() {
		List<ExecutionObservation> records = new ArrayList<>();
		new ApplicationContextRunner().withClassLoader(new FilteredClassLoader("org.springframework.web"))
			.withConfiguration(AutoConfigurations.of(PravalAutoConfiguration.class, PravalWebAutoConfiguration.class))
			.withBean(ObservationRecorder.class, () -> records::add)
			.run((context) -> {
				assertThat(context).doesNotHaveBean(TaskFollower.class);
				Callable<String> failing = () -> {
					throw new IOException();
				};
				Callable<String> work = context.getBean(Praval.class).agent("a").call(() -> failing);
				assertThatThrownBy(work::call).isInstanceOf(IOException.class);
				assertThat(records).extracting("status").containsExactly(Status.ERROR);
			});
	}

	private HttpResponse<String> get(String path) throws Exception {
		return HttpClient.newHttpClient()
			.send(HttpRequest.newBuilder(URI.create(this.app.baseUrl() + path)).build(),
					HttpResponse.BodyHandlers.ofString());
	}

	record Job(Supplier<String> work) implements Callable<String> {

		@Override
		public String call() {
			return this.work.get();
		}

	}

	record Export(Supplier<String> work) implements StreamingResponseBody {

		@Override
		public void writeTo(OutputStream out) throws IOException {
			out.write(this.work.get().getBytes(StandardCharsets.UTF_8));
		}

	}

	@PravalAgent("desk")
	static class Desk {

		public Callable<String> later(Callable<String> work) {
			return work;
		}

		public WebAsyncTask<String> task(WebAsyncTask<String> task) {
			return task;
		}

	}

	@RestController
	static class Endpoints {

		@Autowired
		private Praval praval;

		@Autowired
		private Desk desk;

		@PravalAgent
		@GetMapping("/callable/{how}")
		Callable<String> callable(@PathVariable String how) {
			return () -> work(how);
		}

		@PravalAgent
		@GetMapping("/own-callable/{how}")
		Job ownCallable(@PathVariable String how) {
			return new Job(() -> work(how));
		}

		@PravalAgent
		@GetMapping("/task/{how}")
		WebAsyncTask<String> task(@PathVariable String how) {
			return new WebAsyncTask<>(() -> work(how));
		}

		@PravalAgent
		@GetMapping("/body/{how}")
		StreamingResponseBody body(@PathVariable String how) {
			return new Export(() -> work(how));
		}

		@PravalAgent
		@GetMapping("/entity/{how}")
		ResponseEntity<StreamingResponseBody> entity(@PathVariable String how) {
			return ResponseEntity.ok(new Export(() -> work(how))::writeTo);
		}

		@PravalAgent
		@GetMapping("/own-entity/{how}")
		ResponseEntity<Export> ownEntity(@PathVariable String how) {
			return ResponseEntity.ok(new Export(() -> work(how)));
		}

		@PravalAgent
		@GetMapping("/callable-body/{how}")
		Callable<StreamingResponseBody> callableOfBody(@PathVariable String how) {
			return () -> new Export(() -> work(how))::writeTo;
		}

		@PravalAgent
		@GetMapping("/starved")
		WebAsyncTask<String> starved() {
			WebAsyncTask<String> task = new WebAsyncTask<>(100L, (never) -> {
			}, () -> "found");
			task.onTimeout(() -> "busy");
			return task;
		}

		@PravalAgent
		@GetMapping("/endless")
		StreamingResponseBody endless() {
			return (out) -> {
				while (true) {
					out.write(new byte[8192]);
					out.flush();
				}
			};
		}

		@PravalWorkflow
		@GetMapping("/nested-task")
		WebAsyncTask<String> nestedTask() {
			return this.desk.task(new WebAsyncTask<>(() -> work("answer")));
		}

		@PravalWorkflow
		@GetMapping("/nested-callable")
		Callable<String> nestedCallable() {
			return this.desk.later(() -> work("answer"));
		}

		@GetMapping("/dropped")
		boolean dropped() {
			WebAsyncTask<String> task = new WebAsyncTask<>(() -> "found");
			return this.desk.task(task) == task;
		}

		private String work(String how) {
			return this.praval.tool("t").call(() -> switch (how) {
				case "fail" -> throw new IllegalStateException();
				case "hang" -> Mono.<String>never().block();
				default -> "found";
			});
		}

	}

}
