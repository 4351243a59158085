package io.praval.verification.springai;

import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationHandler;
import io.micrometer.observation.ObservationRegistry;
import io.praval.observation.PravalObservationContext;
import io.praval.verification.TestApp;
import io.praval.verification.model.Reply;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.MDC;
import reactor.core.publisher.Flux;

import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.ChatClient.StreamResponseSpec;
import org.springframework.ai.chat.client.observation.ChatClientObservationContext;
import org.springframework.ai.chat.observation.ChatModelObservationContext;
import org.springframework.ai.chat.observation.DefaultChatModelObservationConvention;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

import static io.praval.verification.springai.Vendor.MODEL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatRuntimeException;

/** The adapter leaves out work whose result nobody reads, and only that. */
class SparedWorkTests {

	private static final String[] MANY_CHUNKS = Collections.nCopies(50, "word ").toArray(String[]::new);

	private static StreamResponseSpec stream(TestApp app) {
		return app.bean(ChatClient.Builder.class).build().prompt("Hi").stream();
	}

	@Test
	void theRunIsNotPutOnTheThreadForEachChunkOfAPlainStream() {
		try (TestApp app = Vendor.OPENAI.start(List.of(Watcher.class))) {
			Watcher watcher = app.bean(Watcher.class);
			AtomicInteger chunks = new AtomicInteger();
			MODEL.reply(Reply.text(MANY_CHUNKS));
			Mode.join(app.bean(Desk.class)
				.stream(() -> stream(app).content()
					.map(String::toUpperCase)
					.doOnNext((chunk) -> chunks.incrementAndGet())));
			Outcome.of(app).matchesTheBill();
			assertThat(chunks).hasValueGreaterThan(20);
			assertThat(watcher.ourScopes).hasValueLessThan(10);
			assertThat(watcher.requestParents).singleElement().isInstanceOf(PravalObservationContext.class);
		}
	}

	/** After the first, the application's operators have the very shape of content(). */
	static Stream<Function<StreamResponseSpec, Flux<?>>> formsOfTheStream() {
		return Stream.of(StreamResponseSpec::chatClientResponse, StreamResponseSpec::chatResponse,
				StreamResponseSpec::content);
	}

	@ParameterizedTest
	@MethodSource("formsOfTheStream")
	void theApplicationsOwnOperatorsLogInTheRun(Function<StreamResponseSpec, Flux<?>> form) {
		TestApp app = Vendor.OPENAI.app();
		List<String> logged = new CopyOnWriteArrayList<>();
		MODEL.reply(Reply.text(MANY_CHUNKS));

		Supplier<Flux<String>> work = () -> form.apply(stream(app))
			.mapNotNull((chunk) -> logged.add(MDC.get("praval.run.id") + " " + MDC.get("traceId")))
			.map(String::valueOf)
			.filter((text) -> !text.isEmpty());
		Mode.join(app.bean(Desk.class).stream(work));
		var run = Outcome.of(app).one(Outcome.RUN);
		assertThat(logged).isNotEmpty().containsOnly(run.get("praval.run.id") + " " + run.traceId());
	}

	@ParameterizedTest
	@ValueSource(strings = { "handler", "filter" })
	void aSpanIsDescribedOnceSomeoneCouldReadIt(String reader) {
		try (TestApp app = Vendor.OPENAI.start(List.of(CountingConvention.class))) {
			Runnable turn = () -> {
				MODEL.reply(Reply.text("Hello").usage(12, 3));
				Mode.BLOCKING.ask(app.bean(Desk.class), () -> app.bean(ChatClient.Builder.class).build().prompt("Hi"));
			};
			turn.run();
			assertThat(app.bean(CountingConvention.class).named).hasValue(0);
			Watcher watcher = new Watcher();
			var config = app.bean(ObservationRegistry.class).observationConfig();
			if (reader.equals("handler")) {
				config.observationHandler(watcher);
			}
			else {
				config.observationFilter((context) -> {
					watcher.onStop(context);
					return context;
				});
			}
			turn.run();
			assertThat(watcher.rounds).containsExactly("chat scripted 12");
		}
	}

	@Test
	@ExtendWith(OutputCaptureExtension.class)
	void springAisErrorLogNamesTheTrace(CapturedOutput output) {
		try (TestApp app = Vendor.OPENAI.start(List.of(), "spring.ai.chat.observations.include-error-logging=true",
				"logging.level.org.springframework.ai.model.observation=error")) {
			MODEL.reply(Reply.error(400, "no"));
			assertThatRuntimeException().isThrownBy(() -> Mode.BLOCKING.ask(app.bean(Desk.class),
					() -> app.bean(ChatClient.Builder.class).build().prompt("Hi")));
			assertThat(output.getOut().lines().filter((line) -> line.contains("ErrorLoggingObservationHandler")))
				.isNotEmpty()
				.allMatch((line) -> line.contains(app.span(Outcome.RUN).traceId()));
		}
	}

	static class CountingConvention extends DefaultChatModelObservationConvention {

		final AtomicInteger named = new AtomicInteger();

		@Override
		public String getContextualName(ChatModelObservationContext context) {
			this.named.incrementAndGet();
			return super.getContextualName(context);
		}

	}

	static class Watcher implements ObservationHandler<Observation.Context> {

		final AtomicInteger ourScopes = new AtomicInteger();

		final List<Observation.ContextView> requestParents = new CopyOnWriteArrayList<>();

		final List<String> rounds = new CopyOnWriteArrayList<>();

		@Override
		public boolean supportsContext(Observation.Context context) {
			return true;
		}

		@Override
		public void onStart(Observation.Context context) {
			if (context instanceof ChatClientObservationContext && context.getParentObservation() != null) {
				this.requestParents.add(context.getParentObservation().getContextView());
			}
		}

		@Override
		public void onScopeOpened(Observation.Context context) {
			if (context instanceof PravalObservationContext) {
				this.ourScopes.incrementAndGet();
			}
		}

		@Override
		public void onStop(Observation.Context context) {
			if (context instanceof ChatModelObservationContext) {
				this.rounds.add(context.getContextualName() + " "
						+ context.getHighCardinalityKeyValue("gen_ai.usage.input_tokens").getValue());
			}
		}

	}

}
