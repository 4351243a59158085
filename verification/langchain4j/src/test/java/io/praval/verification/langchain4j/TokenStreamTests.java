package io.praval.verification.langchain4j;

import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Flow;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;

import dev.langchain4j.exception.AuthenticationException;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.StreamingHandle;
import dev.langchain4j.service.AiServiceStreamingEvent;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.IllegalConfigurationException;
import dev.langchain4j.service.TokenStream;
import io.praval.Praval;
import io.praval.PravalAgent;
import io.praval.PravalWorkflow;
import io.praval.execution.ExecutionObservation;
import io.praval.execution.ExecutionObservation.Status;
import io.praval.verification.TestApp;
import io.praval.verification.WireSpan;
import io.praval.verification.model.Reply;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import reactor.adapter.JdkFlowAdapter;
import reactor.core.publisher.Flux;

import org.springframework.aop.framework.ProxyFactory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

class TokenStreamTests {

	@RegisterExtension
	static final Rig rig = new Rig(Front.class).with("praval.content.enabled=true");

	private final Assistant assistant = Provider.OPENAI.assistant(rig.server).tools(new OrderTools()).build();

	private final CountDownLatch release = new CountDownLatch(1);

	private final List<String> tokens = new CopyOnWriteArrayList<>();

	@Test
	void runLastsUntilTheLastTokenAndHasTheAnswer() {
		rig.server.reply(Reply.text("It has ", "shipped").heldAfter(1, this.release));
		AtomicReference<TokenStream> made = new AtomicReference<>();

		TokenStream stream = rig.desk()
			.stream("Where?", (question) -> made.updateAndGet((none) -> this.assistant.stream(question)));
		stream.onPartialResponse(this.tokens::add).ignoreErrors().start();
		TestApp.await(() -> assertThat(this.tokens).hasSize(1));
		assertThat(rig.app.records()).isEmpty();
		this.release.countDown();

		rig.assertWholeRun();
		assertThat(stream).isSameAs(made.get());
		assertThat(rig.span(Rig.RUN).attributes()).containsEntry("input.value", "Where?")
			.containsEntry("output.value", "It has shipped");
	}

	@Test
	void callbacksSetInsideTheAgentAreKept() {
		rig.server.reply(Reply.text("Hello"));
		CompletableFuture<ChatResponse> done = new CompletableFuture<>();

		rig.desk()
			.stream("Hi",
					(question) -> this.assistant.stream(question).onCompleteResponse(done::complete).ignoreErrors())
			.start();

		assertThat(Style.await(done).aiMessage().text()).isEqualTo("Hello");
		rig.assertWholeRun();
	}

	@Test
	void everyRunThatReturnsTheStreamEndsWithIt() {
		rig.server.reply(Reply.text("Hello"));

		Style.read(rig.app.bean(Front.class).route(() -> rig.desk().stream("Hi", this.assistant::stream)));

		assertThat(rig.app.awaitRecords(2)).extracting("kind", "usage.totalTokens")
			.containsExactly(tuple(ExecutionObservation.Kind.AGENT, 12L),
					tuple(ExecutionObservation.Kind.WORKFLOW, 12L));
		assertThat(rig.span("praval.workflow.invoke").get("output.value")).isEqualTo("Hello");
	}

	@Test
	void runThatOnlyStartsAStreamWaitsForAllItsRounds() {
		rig.server.reply(OrderTools.find("call_1").heldAfter(0, this.release), Reply.text("Shipped"));

		rig.desk().call("Where?", (question) -> {
			this.assistant.stream(question).ignoreErrors().start();
			return null;
		});
		this.release.countDown();

		assertThat(rig.assertWholeRun().modelCalls()).isEqualTo(2);
	}

	@Test
	void streamThatNobodyStartsHoldsNoRunOpen() {
		rig.desk().call("Hi", (question) -> this.assistant.stream(question) != null);

		assertThat(rig.record().modelCalls()).isZero();
		assertThat(rig.app.spans()).hasSize(1);
	}

	@Test
	void cancelFromAnotherThreadCancelsEverySpan() {
		rig.server.reply(Reply.text("a", "b").heldAfter(1, this.release));
		CompletableFuture<StreamingHandle> handle = new CompletableFuture<>();
		rig.desk()
			.stream("Hi", this.assistant::stream)
			.onPartialResponseWithContext((text, context) -> handle.complete(context.streamingHandle()))
			.ignoreErrors()
			.start();

		Style.await(handle).cancel();

		assertThat(rig.record().status()).isEqualTo(Status.CANCELLED);
		assertThat(handle.join().isCancelled()).isTrue();
		assertThat(rig.app.spans()).extracting(WireSpan::status).containsExactly("UNSET", "UNSET", "UNSET");
		this.release.countDown();
	}

	@Test
	void cancelledFluxAndFutureLeaveNothingOpen() {
		rig.server.reply(Reply.text("a", "b").heldAfter(1, this.release),
				Reply.text("late").delay(Duration.ofSeconds(20)));

		rig.desk()
			.flux("Hi", (question) -> JdkFlowAdapter.flowPublisherToFlux(this.assistant.publish(question)))
			.blockFirst();
		rig.desk().call("Hi", this.assistant::answerLater).cancel(true);

		assertThat(rig.app.awaitRecords(2)).extracting("status").containsOnly(Status.CANCELLED);
		this.release.countDown();
	}

	@Test
	void tokensAreCountedWhenTheApplicationsCallbackThrows() {
		rig.server.reply(Reply.text("a", "b"));

		rig.desk().stream("Hi", this.assistant::stream).onPartialResponse((token) -> {
			throw new IllegalStateException();
		}).ignoreErrors().start();

		assertThat(rig.assertWholeRun().errorType()).isEqualTo(IllegalStateException.class.getName());
		assertThat(rig.span("provider.stream").status()).isEqualTo("OK");
	}

	@Test
	void streamThatCannotStartFailsTheRun() {
		TokenStream withoutErrorCallback = rig.desk().stream("Hi", this.assistant::stream);

		assertThatThrownBy(withoutErrorCallback::start).isInstanceOf(IllegalConfigurationException.class);

		assertThat(rig.record().errorType()).isEqualTo(IllegalConfigurationException.class.getName());
	}

	@Test
	void applicationsOwnStreamIsFollowedToo() {
		rig.server.reply(Reply.text("It has ", "shipped"), Reply.error(401, "bad key"));
		Function<String, TokenStream> decorated = (
				question) -> (TokenStream) new ProxyFactory(this.assistant.stream(question)).getProxy();

		assertThat(Style.read(rig.desk().stream("Where?", decorated))).isEqualTo("It has shipped");
		rig.assertWholeRun();
		assertThat(rig.span(Rig.RUN).get("output.value")).isEqualTo("It has shipped");
		rig.app.reset();
		assertThatThrownBy(() -> Style.read(rig.desk().stream("Where?", decorated)))
			.isInstanceOf(AuthenticationException.class);
		assertThat(rig.record().errorType()).isEqualTo(AuthenticationException.class.getName());
	}

	@Test
	void applicationsOwnStreamMayHandOverToTheOneItWraps() {
		rig.server.reply(Reply.text("It has ", "shipped"));
		Function<String, TokenStream> decorated = (question) -> {
			TokenStream inner = this.assistant.stream(question);
			return (TokenStream) Proxy.newProxyInstance(getClass().getClassLoader(),
					new Class<?>[] { TokenStream.class },
					(proxy, method, arguments) -> method.invoke(inner, arguments));
		};

		assertThat(Style.read(rig.desk().stream("Where?", decorated))).isEqualTo("It has shipped");

		rig.assertWholeRun();
	}

	@Test
	void applicationsOwnStreamKeepsCallbacksSetInsideTheAgent() {
		rig.server.reply(Reply.text("Hello").heldAfter(0, this.release));
		CompletableFuture<ChatResponse> done = new CompletableFuture<>();

		rig.desk()
			.stream("Hi",
					(question) -> (TokenStream) new ProxyFactory(
							this.assistant.stream(question).onCompleteResponse(done::complete).ignoreErrors())
						.getProxy())
			.start();
		this.release.countDown();

		assertThat(Style.await(done).aiMessage().text()).isEqualTo("Hello");
		rig.assertWholeRun();
		assertThat(rig.span(Rig.RUN).get("output.value")).isEqualTo("Hello");
	}

	@Test
	void annotatedServiceThatPublishesHasARunForEachSubscription() {
		Reporter reporter = rig.app.bean(Praval.class)
			.proxy(AiServices.create(Reporter.class, Provider.OPENAI.streaming(rig.server)));
		Flux<AiServiceStreamingEvent> events = JdkFlowAdapter.flowPublisherToFlux(reporter.report("Hi"));
		assertThat(rig.app.spans()).isEmpty();

		for (String answer : List.of("first", "second")) {
			rig.reset();
			rig.server.reply(Reply.text("The ", answer));
			events.blockLast();
			assertThat(rig.assertWholeRun().agentName()).isEqualTo("reporter");
			assertThat(rig.span(Rig.RUN).get("output.value")).isEqualTo("The " + answer);
		}
	}

	@Test
	void publishersRunEndsWithItsFailureOrCancel() {
		rig.server.reply(Reply.error(401, "bad key"), Reply.text("a", "b").heldAfter(1, this.release));
		Reporter reporter = rig.app.bean(Praval.class)
			.proxy(AiServices.create(Reporter.class, Provider.OPENAI.streaming(rig.server)));
		Flux<AiServiceStreamingEvent> events = JdkFlowAdapter.flowPublisherToFlux(reporter.report("Hi"));

		assertThatThrownBy(events::blockLast).isInstanceOf(AuthenticationException.class);
		events.blockFirst();

		assertThat(rig.app.awaitRecords(2)).extracting("status").containsExactly(Status.ERROR, Status.CANCELLED);
		this.release.countDown();
	}

	@PravalAgent
	interface Reporter {

		Flow.Publisher<AiServiceStreamingEvent> report(String question);

	}

	static class Front {

		@PravalWorkflow("front")
		public TokenStream route(Supplier<TokenStream> agent) {
			return agent.get();
		}

	}

}
