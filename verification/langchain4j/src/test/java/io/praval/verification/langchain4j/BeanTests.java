package io.praval.verification.langchain4j;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

import dev.langchain4j.data.embedding.Embedding;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.memory.ChatMemory;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.ChatRequestOptions;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import dev.langchain4j.model.embedding.EmbeddingModel;
import dev.langchain4j.model.embedding.listener.EmbeddingModelListener;
import dev.langchain4j.model.embedding.listener.EmbeddingModelResponseContext;
import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.langchain4j.model.openai.OpenAiEmbeddingModel;
import dev.langchain4j.model.output.TokenUsage;
import dev.langchain4j.rag.content.Content;
import dev.langchain4j.rag.content.retriever.ContentRetriever;
import dev.langchain4j.rag.content.retriever.EmbeddingStoreContentRetriever;
import dev.langchain4j.rag.query.Query;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.MemoryId;
import dev.langchain4j.service.TokenStream;
import dev.langchain4j.store.embedding.EmbeddingSearchRequest;
import dev.langchain4j.store.embedding.inmemory.InMemoryEmbeddingStore;
import dev.langchain4j.store.memory.chat.ChatMemoryStore;
import dev.langchain4j.store.memory.chat.InMemoryChatMemoryStore;
import io.praval.Praval;
import io.praval.PravalAgent;
import io.praval.internal.langchain4j.Traced;
import io.praval.verification.TestApp;
import io.praval.verification.WireSpan;
import io.praval.verification.model.Reply;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import reactor.adapter.JdkFlowAdapter;

import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

/** Models, stores and AI services that are beans, and what cannot be reached. */
@ExtendWith(OutputCaptureExtension.class)
class BeanTests {

	@RegisterExtension
	static final Rig rig = new Rig(Beans.class, Hermit.class);

	@Test
	void chatModelKeepsItsTypeAndEveryOverloadIsTraced() {
		OpenAiChatModel model = rig.app.bean(OpenAiChatModel.class);
		UserMessage hello = UserMessage.from("Hello");
		ChatRequest request = ChatRequest.builder().messages(hello).build();
		IntStream.range(0, 6).forEach((call) -> rig.server.reply(Reply.text("Hi")));

		rig.desk()
			.call("",
					(none) -> List.of(model.chat("Hello"), model.chat(hello), model.chat(List.of(hello)),
							model.chat(request), model.chat(request, ChatRequestOptions.EMPTY),
							model.chatAsync("Hello").join()));

		assertThat(rig.assertWholeRun().modelCalls()).isEqualTo(6);
		assertThat(rig.spans("model.invoke")).hasSize(6);
		assertThat(model.defaultRequestParameters().modelName()).isEqualTo(Provider.MODEL);
	}

	@Test
	void streamingModelsLastCallbackIsInTheRun() {
		rig.server.reply(Reply.text("a", "b"));
		CompletableFuture<String> runId = new CompletableFuture<>();

		rig.desk().call("Hello", (question) -> {
			rig.app.bean(StreamingChatModel.class).chat(question, new StreamingChatResponseHandler() {

				@Override
				public void onCompleteResponse(ChatResponse response) {
					runId.complete(rig.app.bean(Praval.class).currentRun().id());
				}

				@Override
				public void onError(Throwable failure) {
					runId.completeExceptionally(failure);
				}

			});
			return runId;
		});

		assertThat(rig.assertWholeRun().runId()).isEqualTo(runId.join());
	}

	@Test
	void publishingModelIsTracedAtEachSubscription() {
		rig.server.reply(Reply.text("a", "b"));

		rig.desk()
			.flux("Hello",
					(question) -> JdkFlowAdapter
						.flowPublisherToFlux(rig.app.bean(StreamingChatModel.class).chat(question)))
			.blockLast();

		assertThat(rig.assertWholeRun().modelCalls()).isEqualTo(1);
	}

	@ParameterizedTest
	@EnumSource(Style.class)
	void beansInsideAServiceGiveOneSpanForEachOperation(Style style) {
		Assistant assistant = AiServices.builder(Assistant.class)
			.chatModel(rig.app.bean(ChatModel.class))
			.streamingChatModel(rig.app.bean(StreamingChatModel.class))
			.contentRetriever(rig.app.bean(ContentRetriever.class))
			.chatMemory(memory(style.name()))
			.build();
		rig.server.reply(Reply.text("Hi"));

		style.ask(rig.desk(), assistant, "Hello");

		rig.assertWholeRun();
		assertThat(rig.app.spans()).extracting(WireSpan::name)
			.containsExactlyInAnyOrder(Rig.RUN, "memory.read", "retrieval.invoke", "embedding.invoke", "memory.read",
					"memory.write", "model.invoke", style.providerSpan(), "memory.write");
	}

	@Test
	@SuppressWarnings("unchecked")
	void storeAndRetrieverAreTracedWhenCalledDirectly() {
		InMemoryEmbeddingStore<TextSegment> store = rig.app.bean(InMemoryEmbeddingStore.class);
		List<TextSegment> texts = List.of(TextSegment.from("refunds"), TextSegment.from("returns"));

		rig.desk().call("refunds", (question) -> {
			List<Embedding> vectors = rig.app.bean(EmbeddingModel.class).embedAll(texts).content();
			store.addAll(vectors, texts);
			store.search(EmbeddingSearchRequest.builder().queryEmbedding(vectors.get(0)).maxResults(1).build());
			rig.app.bean(ContentRetriever.class).retrieve(Query.from(question));
			assertThat(InMemoryEmbeddingStore.merge(store, store).size()).isEqualTo(4);
			store.removeAll();
			return null;
		});

		rig.assertWholeRun();
		assertThat(rig.span("storage.add").get("praval.storage.count")).isEqualTo(2L);
		assertThat(rig.spans("storage.delete")).hasSize(1);
		assertThat(rig.spans("retrieval.invoke"))
			.extracting((span) -> span.get("praval.retrieval.name"), (span) -> span.get("praval.retrieval.count"))
			.containsExactly(tuple("policy-store", 1L), tuple("policy-search", 2L));
	}

	@Test
	void retrieverWithNoNameOfItsOwnIsNamedForItsType() {
		ContentRetriever lambda = (query) -> List.of();
		ContentRetriever anonymous = new ContentRetriever() {
			@Override
			public List<Content> retrieve(Query query) {
				return List.of();
			}
		};
		Praval praval = rig.app.bean(Praval.class);

		rig.desk()
			.call("Hello", (question) -> List.of(praval.proxy(lambda).retrieve(Query.from(question)),
					praval.proxy(anonymous).retrieve(Query.from(question))));

		assertThat(rig.spans("retrieval.invoke")).extracting((span) -> span.get("praval.retrieval.name"))
			.containsExactly("content-retriever", "content-retriever");
	}

	@Test
	void memoryStoreGivesTheConversationWithoutAService() {
		rig.desk().call("Hello", (question) -> {
			memory("chat-3").add(UserMessage.from(question));
			return null;
		});

		assertThat(rig.record().conversationId()).isEqualTo("chat-3");
		assertThat(rig.app.spans()).extracting(WireSpan::name).containsExactly(Rig.RUN, "memory.read", "memory.write");
	}

	@Test
	void annotatedServiceInterfaceIsTheAgent() {
		rig.server.reply(OrderTools.find("call_1"), Reply.text("Shipped"));
		assertThat(rig.app.bean(Support.class).answer("chat-1", "Where?")).isEqualTo("Shipped");
		assertThat(rig.assertWholeRun()).extracting("agentName", "conversationId", "modelCalls")
			.containsExactly("support", "chat-1", 2L);

		rig.reset();
		rig.server.reply(OrderTools.find("call_2"), Reply.text("Still ", "shipped"));
		assertThat(Style.read(rig.app.bean(Support.class).stream("chat-1", "And now?"))).isEqualTo("Still shipped");
		assertThat(rig.assertWholeRun()).extracting("agentName", "conversationId", "modelCalls")
			.containsExactly("support", "chat-1", 2L);
	}

	@Test
	void modelThatIsNoBeanSaysWhichLineTracesIt(CapturedOutput log) {
		Hermit hermit = rig.app.bean(Hermit.class);
		rig.server.reply(Reply.text("a"), Reply.text("b"));
		hermit.ask(UnaryOperator.identity());
		hermit.ask(UnaryOperator.identity());
		assertThat(log.getAll()).containsOnlyOnce("praval.proxy(model)").contains("Hermit.ask");
		assertThat(rig.gaps("untraced_model")).isEqualTo(2);

		rig.reset();
		rig.server.reply(Reply.text("c"));
		Praval praval = rig.app.bean(Praval.class);
		hermit.ask((model) -> praval.proxy(praval.proxy(model)));
		assertThat(rig.assertWholeRun().modelCalls()).isEqualTo(1);
		assertThat(rig.gaps("untraced_model")).isEqualTo(2);
	}

	@Test
	void callsOutsideARunAreCountedAndNotTraced(CapturedOutput log) {
		ChatModel model = rig.app.bean(ChatModel.class);
		rig.server.reply(Reply.text("a"), Reply.text("b"));

		AiServices.create(Assistant.class, model).answer("Hello");
		model.chat("Hello");

		assertThat(rig.app.spans()).isEmpty();
		assertThat(rig.gaps("outside_run")).isEqualTo(2);
		assertThat(log.getAll()).containsOnlyOnce("is outside any run").contains("BeanTests.callsOutsideARun");
	}

	@Test
	void providerCallDescribedByHandIsNotCountedTwice() {
		rig.server.reply(Reply.text("a"));

		rig.desk().call("Hello", (question) -> rig.app.bean(Praval.class).provider("gateway", "m").call((call) -> {
			TokenUsage usage = rig.app.bean(ChatModel.class).chat(UserMessage.from(question)).tokenUsage();
			return call.usage(usage.inputTokenCount(), usage.outputTokenCount()) != null;
		}));

		assertThat(rig.assertWholeRun().provider()).isEqualTo("gateway");
	}

	@Test
	void modelsOwnShorthandAndExceptionAreKept() {
		RuntimeException failure = new IllegalStateException();
		ChatModel model = rig.app.bean(Praval.class).proxy(new ChatModel() {

			@Override
			public String chat(String question) {
				return "own";
			}

			@Override
			public ChatResponse doChat(ChatRequest request) {
				throw failure;
			}

		});

		assertThatThrownBy(
				() -> rig.desk().call("Hello", (question) -> model.chat(UserMessage.from(model.chat(question)))))
			.isSameAs(failure);

		assertThat(model.chat("Hello")).isEqualTo("own");
		assertThat(rig.span("provider.invoke").get("error.type")).isEqualTo(IllegalStateException.class.getName());
	}

	@Test
	void embeddingModelWithListenersIsOneCall() {
		AtomicInteger heard = new AtomicInteger();
		EmbeddingModel model = rig.app.bean(Praval.class)
			.proxy(Provider.embeddings(rig.server).addListener(new EmbeddingModelListener() {

				@Override
				public void onResponse(EmbeddingModelResponseContext context) {
					heard.incrementAndGet();
				}

			}));

		rig.desk().call("Hello", model::embed);

		assertThat(model).isInstanceOf(Traced.class);
		assertThat(heard).hasValue(1);
		rig.assertWholeRun();
		assertThat(rig.spans("embedding.invoke")).hasSize(1);
	}

	@Test
	void modelThatAProxyWouldBreakIsLeftAloneAndNamed(CapturedOutput log) {
		CountingModel model = new CountingModel();

		assertThat(rig.app.bean(Praval.class).proxy(model)).isSameAs(model);

		assertThat(log.getAll()).contains("traced only inside an AI service", CountingModel.class.getName());
	}

	@Test
	void propertySwitchesTheAdapterOff() {
		try (TestApp app = TestApp.start(List.of(Desk.class, Beans.class), "praval.langchain4j.enabled=false")) {
			rig.server.reply(OrderTools.find("call_1"), Reply.text("Shipped"));

			assertThat(app.bean(Support.class).answer("chat-1", "Where?")).isEqualTo("Shipped");

			assertThat(app.awaitRecords(1).get(0).modelCalls()).isZero();
			assertThat(app.spans()).hasSize(1);
			assertThat(app.bean(ChatModel.class)).isExactlyInstanceOf(OpenAiChatModel.class);
			assertThat(rig.app.spans()).isEmpty();
		}
	}

	private static ChatMemory memory(String id) {
		return MessageWindowChatMemory.builder()
			.id(id)
			.maxMessages(10)
			.chatMemoryStore(rig.app.bean(ChatMemoryStore.class))
			.build();
	}

	@PravalAgent
	interface Support {

		String answer(@MemoryId String chat, @dev.langchain4j.service.UserMessage String question);

		TokenStream stream(@MemoryId String chat, @dev.langchain4j.service.UserMessage String question);

	}

	static class Hermit {

		private final ChatModel model = Provider.ANTHROPIC.chat(rig.server);

		@PravalAgent
		public String ask(UnaryOperator<ChatModel> wrapping) {
			return wrapping.apply(this.model).chat("Hello");
		}

	}

	static class CountingModel implements ChatModel {

		int calls;

	}

	@Configuration(proxyBeanMethods = false)
	static class Beans extends ModelBeans {

		Beans() {
			super(rig.server);
		}

		@Bean
		InMemoryEmbeddingStore<TextSegment> policyStore() {
			return new InMemoryEmbeddingStore<>();
		}

		@Bean
		ContentRetriever policySearch(InMemoryEmbeddingStore<TextSegment> store, OpenAiEmbeddingModel embeddings) {
			return new EmbeddingStoreContentRetriever(store, embeddings);
		}

		@Bean
		ChatMemoryStore memoryStore() {
			return new InMemoryChatMemoryStore();
		}

		@Bean
		Support support(ChatModel model, StreamingChatModel streaming) {
			return AiServices.builder(Support.class)
				.chatModel(model)
				.streamingChatModel(streaming)
				.chatMemoryProvider((id) -> MessageWindowChatMemory.withMaxMessages(10))
				.tools(new OrderTools())
				.build();
		}

	}

}
