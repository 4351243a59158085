package io.praval.verification.langchain4j;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

import dev.langchain4j.data.embedding.Embedding;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.model.anthropic.AnthropicChatModel;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.listener.ChatModelListener;
import dev.langchain4j.model.chat.listener.ChatModelResponseContext;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.router.ChatModelRouter;
import dev.langchain4j.model.chat.router.ChatModelRoutingRequest;
import dev.langchain4j.model.chat.router.ChatModelRoutingResult;
import dev.langchain4j.model.chat.router.RoutingChatModel;
import dev.langchain4j.model.chat.router.RoutingStreamingChatModel;
import dev.langchain4j.model.embedding.EmbeddingModel;
import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.langchain4j.model.output.Response;
import dev.langchain4j.model.output.TokenUsage;
import dev.langchain4j.service.AiServices;
import io.praval.Praval;
import io.praval.verification.model.Reply;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

import org.springframework.context.annotation.Configuration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchRuntimeException;
import static org.assertj.core.api.Assertions.catchThrowable;

/** Models that answer by calling other models, which are beans. */
class WrappedModelTests {

	@RegisterExtension
	static final Rig rig = new Rig(Models.class);

	@Test
	void everyCallThatAWrapperMakesIsBilledOnce() {
		ChatModel model = rig.app.bean(OpenAiChatModel.class);
		ChatModel secondThoughts = new ChatModel() {
			@Override
			public ChatResponse doChat(ChatRequest request) {
				AiServices.create(Assistant.class, Provider.ANTHROPIC.chat(rig.server)).answer("Is it rude?");
				model.chat(request);
				return model.chat(request);
			}
		};
		rig.server.reply(Reply.text("No").usage(5, 1), Reply.text("Draft").usage(10, 2),
				Reply.text("Final").usage(20, 4));

		assertThat(Style.BLOCKING.ask(rig.desk(), AiServices.create(Assistant.class, secondThoughts), "Hi"))
			.isEqualTo("Final");

		assertThat(rig.assertWholeRun().modelCalls()).isEqualTo(3);
		assertThat(rig.spans("model.invoke")).hasSize(1);
	}

	@Test
	void replyOfAModelThatIsNoBeanIsBilledBesideTheBeansCall() {
		ChatModel unseen = Provider.ANTHROPIC.chat(rig.server);
		ChatModel triage = new ChatModel() {
			@Override
			public ChatResponse doChat(ChatRequest request) {
				rig.app.bean(ChatModel.class).chat("Is it hard?");
				return unseen.chat(request);
			}
		};
		rig.server.reply(Reply.text("Yes").usage(5, 1), Reply.text("Final").usage(20, 4));

		Style.BLOCKING.ask(rig.desk(), AiServices.create(Assistant.class, triage), "Hi");

		assertThat(rig.assertWholeRun().modelCalls()).isEqualTo(2);
	}

	@ParameterizedTest
	@ValueSource(booleans = { false, true })
	void wrapperWhoseCallsAllFailIsNoCallItself(boolean apologizes) {
		ChatModel model = rig.app.bean(ChatModel.class);
		ChatModel twice = new ChatModel() {
			@Override
			public ChatResponse doChat(ChatRequest request) {
				catchThrowable(() -> model.chat(request));
				RuntimeException failure = catchRuntimeException(() -> model.chat(request));
				if (!apologizes) {
					throw failure;
				}
				return ChatResponse.builder().aiMessage(AiMessage.from("Sorry")).build();
			}
		};
		rig.server.reply(Reply.error(400, "No"), Reply.error(400, "No"));

		Throwable failure = catchThrowable(
				() -> Style.BLOCKING.ask(rig.desk(), AiServices.create(Assistant.class, twice), "Hi"));

		assertThat(failure == null).isEqualTo(apologizes);
		assertThat(rig.server.requests()).hasSize(2);
		assertThat(rig.record().modelCalls()).isEqualTo(2);
	}

	@ParameterizedTest
	@ValueSource(booleans = { false, true })
	void replyThatAWrapperPutsTogetherIsNotBilledAgain(boolean sumsUsage) {
		ChatModel model = rig.app.bean(ChatModel.class);
		ChatModel bestOfTwo = new ChatModel() {
			@Override
			public ChatResponse doChat(ChatRequest request) {
				ChatResponse first = model.chat(request);
				TokenUsage second = model.chat(request).tokenUsage();
				return ChatResponse.builder()
					.id("best-of-two")
					.aiMessage(first.aiMessage())
					.tokenUsage(sumsUsage ? first.tokenUsage().add(second) : first.tokenUsage())
					.build();
			}
		};
		rig.server.reply(Reply.text("Good").usage(10, 2), Reply.text("Worse").usage(10, 4));

		Style.BLOCKING.ask(rig.desk(), AiServices.create(Assistant.class, bestOfTwo), "Hi");

		assertThat(rig.assertWholeRun().modelCalls()).isEqualTo(2);
	}

	@Test
	void callFromAModelsListenerIsBilledBesideIt() {
		ChatModel judge = rig.app.bean(ChatModel.class);
		ChatModel judged = AnthropicChatModel.builder()
			.baseUrl(rig.server.url())
			.apiKey("test")
			.modelName(Provider.MODEL)
			.listeners(new ChatModelListener() {
				@Override
				public void onResponse(ChatModelResponseContext context) {
					judge.chat("Is it right?");
				}
			})
			.build();
		rig.server.reply(Reply.text("Hello").usage(20, 4), Reply.text("Yes").usage(5, 1));

		Style.BLOCKING.ask(rig.desk(), AiServices.create(Assistant.class, judged), "Hi");

		assertThat(rig.assertWholeRun().modelCalls()).isEqualTo(2);
	}

	@ParameterizedTest
	@EnumSource(Style.class)
	void routedCallHasTheProviderThatAnswered(Style style) {
		ChatModelRouter router = new ChatModelRouter() {
			@Override
			public ChatModelRoutingResult route(ChatModelRoutingRequest request) {
				return ChatModelRoutingResult.defaultRoute();
			}

			/** The model is then called on a thread that knows of no run. */
			@Override
			public CompletableFuture<ChatModelRoutingResult> routeAsync(ChatModelRoutingRequest request) {
				return CompletableFuture.supplyAsync(() -> route(request),
						CompletableFuture.delayedExecutor(20, TimeUnit.MILLISECONDS));
			}
		};
		Assistant assistant = AiServices.builder(Assistant.class)
			.chatModel(RoutingChatModel.builder()
				.route("only", rig.app.bean(ChatModel.class))
				.defaultRoute("only")
				.router(router)
				.build())
			.streamingChatModel(RoutingStreamingChatModel.builder()
				.route("only", rig.app.bean(StreamingChatModel.class))
				.defaultRoute("only")
				.router(router)
				.build())
			.tools(new OrderTools())
			.build();
		rig.server.reply(OrderTools.find("call_1"), Reply.text("Shipped"));

		assertThat(style.ask(rig.desk(), assistant, "Where?")).isEqualTo("Shipped");

		assertThat(rig.assertWholeRun()).extracting("provider", "modelCalls").containsExactly("openai", 2L);
	}

	@Test
	void embeddingsThatAWrapperSplitsUpAreBilled() {
		EmbeddingModel model = rig.app.bean(EmbeddingModel.class);
		EmbeddingModel oneByOne = rig.app.bean(Praval.class).proxy(new EmbeddingModel() {
			@Override
			public Response<List<Embedding>> embedAll(List<TextSegment> texts) {
				return Response.from(texts.stream().map((text) -> model.embed(text).content()).toList());
			}
		});

		rig.desk().call("Hi", (text) -> oneByOne.embedAll(List.of(TextSegment.from(text), TextSegment.from("Bye"))));

		rig.assertWholeRun();
	}

	@Configuration(proxyBeanMethods = false)
	static class Models extends ModelBeans {

		Models() {
			super(rig.server);
		}

	}

}
