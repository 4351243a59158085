package io.praval.verification.springai;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

import io.micrometer.observation.ObservationRegistry;
import io.praval.Praval;
import io.praval.internal.boundary.ActiveBoundary;
import io.praval.verification.TestApp;
import io.praval.verification.WireSpan;
import io.praval.verification.model.Reply;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.MDC;
import reactor.core.publisher.Flux;

import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.client.advisor.MessageChatMemoryAdvisor;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisor;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisorChain;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.memory.MessageWindowChatMemory;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.embedding.EmbeddingModel;
import org.springframework.ai.tool.function.FunctionToolCallback;
import org.springframework.ai.vectorstore.SimpleVectorStore;
import org.springframework.ai.vectorstore.VectorStore;

import static io.praval.verification.springai.ChatClientTests.ask;
import static io.praval.verification.springai.ChatClientTests.client;
import static io.praval.verification.springai.Vendor.MODEL;
import static org.assertj.core.api.Assertions.assertThat;

/** The adapter among the application's other choices. */
class SurroundingsTests {

	@ParameterizedTest
	@ValueSource(strings = { "spring.ai.advisor", "spring.ai.chat.client" })
	void aRunIsWholeWhenTheApplicationDropsSomeOfSpringAisObservations(String dropped) {
		try (TestApp app = Vendor.OPENAI.start(List.of(), "management.observations.enable." + dropped + "=false")) {
			for (Mode mode : Mode.values()) {
				MODEL.reset();
				app.reset();
				ToolLoopTests.scriptThreeRounds();
				ask(app, mode, new Orders());
				ToolLoopTests.assertThreeRounds(Outcome.of(app));
			}
		}
	}

	@Test
	void aSecondAdvisorsSearchStaysInTheRunWhenAdvisorsAreNotObserved() {
		try (TestApp app = Vendor.OPENAI.start(List.of(), "management.observations.enable.spring.ai.advisor=false")) {
			VectorStore store = SimpleVectorStore.builder(app.bean(EmbeddingModel.class))
				.observationRegistry(app.bean(ObservationRegistry.class))
				.build();
			store.add(List.of(RetrievalTests.POLICY));
			app.reset();
			MODEL.reset();
			MODEL.reply(Reply.text("Five days"));
			Mode.STREAMED.ask(app.bean(Desk.class),
					() -> RetrievalTests.grounded(app, store)
						.advisors(MessageChatMemoryAdvisor.builder(MessageWindowChatMemory.builder().build()).build())
						.advisors((advisor) -> advisor.param(ChatMemory.CONVERSATION_ID, "talk")));
			assertThat(Outcome.of(app).matchesTheBill().all("retrieval.invoke")).hasSize(1);
			assertThat(app.everythingExported()).doesNotContain("marker");
		}
	}

	@Test
	void theRecordIsWholeWithNoTracer() {
		String tracing = TestApp.BOOT_4 ? "org.springframework.boot.micrometer.tracing.opentelemetry.autoconfigure."
				: "org.springframework.boot.actuate.autoconfigure.tracing.";
		try (TestApp app = Vendor.OPENAI.start(List.of(),
				"spring.autoconfigure.exclude=" + tracing + "OpenTelemetryTracingAutoConfiguration")) {
			for (Mode mode : Mode.values()) {
				app.reset();
				ToolLoopTests.scriptThreeRounds();
				ask(app, mode, new Orders());
				Outcome outcome = new Outcome(app.spans(), app.awaitRecords(1).get(0).toJson());
				assertThat(outcome.spans()).isEmpty();
				assertThat(outcome.recorded("usage.total_tokens")).isEqualTo(70);
				assertThat(outcome.recorded("tool_calls[*].status")).isEqualTo(List.of("ok", "error"));
			}
		}
	}

	@ParameterizedTest
	@EnumSource
	void anAgentCalledAsAToolHasItsOwnTurn(Mode mode) {
		TestApp app = Vendor.OPENAI.app();
		var expert = FunctionToolCallback
			.builder("expert",
					() -> app.bean(Praval.class)
						.agent("expert")
						.call(() -> client(app).prompt("Find").tools(new Orders()).call().content()))
			.description("Asks an expert")
			.build();
		MODEL.reply(Reply.toolCall("call_1", "expert", "{}").usage(10, 1),
				Reply.toolCall("call_1", "find", ToolLoopTests.ORDER).usage(100, 2), Reply.text("Packed").usage(200, 3),
				Reply.text("It is packed").usage(20, 4));
		mode.ask(app.bean(Desk.class), () -> client(app).prompt("Where?").toolCallbacks(expert));
		assertThat(app.awaitRecords(2)).extracting((record) -> record.usage().inputTokens())
			.containsExactly(300L, 330L);
		TestApp.await(() -> assertThat(app.spans(Outcome.RUN)).hasSize(2));
		Outcome outcome = new Outcome(app.spans(), app.records().get(1).toJson()).matchesTheBill();
		assertThat(outcome.values("gen_ai.usage.input_tokens")).containsExactly(10L, 100L, 200L, 20L);
		assertThat(outcome.all("tool.invoke")).extracting((span) -> span.get("gen_ai.agent.id"))
			.containsExactly("support", "expert");
		assertThat(outcome.spans()).extracting(WireSpan::traceId).containsOnly(outcome.spans().get(0).traceId());
	}

	@Test
	void aProviderCallThatTheApplicationAlsoReportsIsCountedOnce() {
		TestApp app = Vendor.OPENAI.app();
		double before = app.count("praval.gen_ai.token.usage");
		ToolLoopTests.scriptThreeRounds();
		app.bean(Desk.class).answer(() -> app.bean(Praval.class).provider("openai", "scripted").call((call) -> {
			String answer = client(app).prompt("Refund").tools(new Orders()).call().content();
			call.usage(60, 10);
			return answer;
		}));
		Outcome outcome = Outcome.of(app);
		ToolLoopTests.assertThreeRounds(outcome);
		assertThat(outcome.recorded("model_calls")).isEqualTo(3);
		assertThat(app.count("praval.gen_ai.token.usage") - before).isEqualTo(70);
	}

	@Test
	void anAdvisorOfTheApplicationsLogsInTheTrace() {
		TestApp app = Vendor.OPENAI.app();
		MODEL.reply(Reply.text("Hello"));
		TraceIds advisor = new TraceIds(new CopyOnWriteArrayList<>());
		Mode.STREAMED.ask(app.bean(Desk.class), () -> client(app).prompt("Hi").advisors(advisor));
		assertThat(advisor.logged()).isNotEmpty().containsOnly(Outcome.of(app).one(Outcome.RUN).traceId());
	}

	@Test
	void aBlockingCallBeforeTheStreamIsInTheRunAndLeavesTheThreadClean() {
		TestApp app = Vendor.OPENAI.app();
		MODEL.reply(Reply.text("Intent"), Reply.text("Answer"));
		Flux<String> answer = app.bean(Desk.class).stream(() -> {
			String intent = ChatClient.create(app.bean(ChatModel.class)).prompt("Classify").call().content();
			return client(app).prompt(intent).stream().content();
		});
		assertThat(app.bean(ObservationRegistry.class).getCurrentObservationScope()).isNull();
		assertThat(ActiveBoundary.peek()).isNull();
		assertThat(Mode.join(answer)).isEqualTo("Answer");
		Outcome outcome = Outcome.of(app).matchesTheBill();
		assertThat(outcome.namesUnder(outcome.one(Outcome.RUN))).containsExactly("provider.invoke", "model.invoke");
	}

	record TraceIds(List<String> logged) implements StreamAdvisor {

		@Override
		public Flux<ChatClientResponse> adviseStream(ChatClientRequest request, StreamAdvisorChain chain) {
			return chain.nextStream(request).handle((response, sink) -> {
				this.logged.add(MDC.get("traceId"));
				sink.next(response);
			});
		}

		@Override
		public String getName() {
			return "trace-ids";
		}

		@Override
		public int getOrder() {
			return 0;
		}

	}

}
