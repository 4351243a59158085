package io.praval.verification.langchain4j;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

import dev.langchain4j.data.embedding.Embedding;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.model.embedding.EmbeddingModel;
import dev.langchain4j.service.Result;
import dev.langchain4j.store.embedding.EmbeddingStore;
import io.praval.execution.ExecutionObservation;
import io.praval.verification.TestApp;
import io.praval.verification.WireSpan;
import io.praval.verification.langchain4j.starter.Shop;
import io.praval.verification.langchain4j.starter.Shop.Sales;
import io.praval.verification.langchain4j.starter.Shop.Support;
import io.praval.verification.model.ModelRequest;
import io.praval.verification.model.Reply;
import io.praval.verification.model.ToolCall;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import org.springframework.context.annotation.Configuration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

/** {@code @AiService} interfaces, made into beans by LangChain4j's own starter. */
class StarterTests {

	@RegisterExtension
	static final Rig rig = new Rig(Shop.class, Models.class).withStarter();

	@ParameterizedTest
	@ValueSource(booleans = { false, true })
	@SuppressWarnings("unchecked")
	void annotatedInterfaceGivesTheWholeTrace(boolean streamed) {
		EmbeddingStore<TextSegment> store = rig.app.bean(EmbeddingStore.class);
		Embedding vector = rig.app.bean(EmbeddingModel.class).embed("secret question").content();
		store.removeAll();
		store.add(vector, TextSegment.from("secret policy"));
		rig.reset();
		rig.server.reply(Reply.toolCalls(new ToolCall("call_1", "findOrder", "{\"id\":\"secret\"}"),
				new ToolCall("call_2", "refund", "{\"id\":\"secret\"}")), Reply.text("secret ", "answer"));
		Support support = rig.app.bean(Support.class);
		String chat = "chat-" + streamed;

		String answer = streamed ? Style.read(support.stream(chat, "secret question"))
				: support.answer(chat, "secret question");

		assertThat(answer).isEqualTo("secret answer");
		ExecutionObservation record = rig.assertWholeRun();
		assertThat(record).extracting("agentName", "conversationId", "modelCalls").containsExactly("support", chat, 2L);
		assertThat(record.toolCalls()).extracting("toolCallId", "name", "errorType")
			.containsExactly(tuple("call_1", "findOrder", null),
					tuple("call_2", "refund", IllegalStateException.class.getName()));
		String round = streamed ? "provider.stream" : "provider.invoke";
		assertThat(rig.app.spans()).extracting(WireSpan::name)
			.contains("memory.read", "memory.write")
			.filteredOn((name) -> !name.startsWith("memory."))
			.containsExactly(Rig.RUN, "retrieval.invoke", "embedding.invoke", "model.invoke", round, "tool.invoke",
					"tool.invoke", round);
		assertThat(rig.span("retrieval.invoke").get("praval.retrieval.count")).isEqualTo(1L);
		assertThat(rig.app.everythingExported()).doesNotContain("secret");
	}

	@Test
	void onlyTheAnnotatedMethodIsARun() {
		rig.server.reply(Reply.text("Nothing"));
		assertThat(rig.app.bean(Sales.class).unmarked("chat-3", "News?")).isEqualTo("Nothing");
		assertThat(rig.app.spans()).isEmpty();
		rig.reset();
		rig.server.reply(Reply.text("Tea"));

		assertThat(rig.app.bean(Sales.class).offer("chat-3", "Offers?").content()).isEqualTo("Tea");

		assertThat(rig.assertWholeRun()).extracting("agentName", "conversationId").containsExactly("sales", "chat-3");
	}

	@ParameterizedTest
	@ValueSource(strings = { "spring.aop.proxy-target-class=true", "spring.aop.proxy-target-class=false",
			"praval.langchain4j.enabled=false" })
	void toolsBehindOurProxyWorkAsTheyDoWithoutPraval(String property) {
		List<Object> expected = useEveryTool("praval.enabled=false");

		assertThat(useEveryTool(property)).isEqualTo(expected);
	}

	/** What the model was offered and told, and what the caller got. */
	private static List<Object> useEveryTool(String property) {
		try (TestApp app = TestApp.start(List.of(Shop.class, Models.class), "logging.level.dev.langchain4j=off",
				property)) {
			rig.server.reset();
			rig.server.reply(
					Reply.toolCalls(new ToolCall("call_1", "opening", "{}"),
							new ToolCall("call_2", "refund", "{\"id\":\"7\"}")),
					Reply.toolCall("call_3", "handOver", "{}"), Reply.text("One round too many"));

			Result<String> result = app.bean(Sales.class).offer("chat", "Help");

			assertThat(result.toolExecutions()).extracting((call) -> call.result())
				.containsExactly("nine", "no refund for 7", "a colleague will call");
			List<ModelRequest> requests = rig.server.requests();
			var last = requests.get(requests.size() - 1).json();
			Set<Object> offered = new HashSet<>();
			last.get("tools").forEach(offered::add);
			return List.of(offered, last.get("messages"), result.finishReason());
		}
	}

	/** Given an embedding model, the starter adds a retriever on its own store. */
	@Configuration(proxyBeanMethods = false)
	static class Models extends ModelBeans {

		Models() {
			super(rig.server);
		}

	}

}
