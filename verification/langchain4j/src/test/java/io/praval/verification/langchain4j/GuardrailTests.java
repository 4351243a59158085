package io.praval.verification.langchain4j;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.guardrail.InputGuardrail;
import dev.langchain4j.guardrail.InputGuardrailException;
import dev.langchain4j.guardrail.InputGuardrailRequest;
import dev.langchain4j.guardrail.InputGuardrailResult;
import dev.langchain4j.guardrail.OutputGuardrail;
import dev.langchain4j.guardrail.OutputGuardrailRequest;
import dev.langchain4j.guardrail.OutputGuardrailResult;
import dev.langchain4j.memory.ChatMemory;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import io.praval.PravalStep;
import io.praval.StepKind;
import io.praval.execution.ExecutionObservation.Status;
import io.praval.verification.WireSpan;
import io.praval.verification.model.Reply;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

class GuardrailTests {

	@RegisterExtension
	static final Rig rig = new Rig(AnnotatedCheck.class);

	@ParameterizedTest
	@EnumSource(value = Style.class, names = { "BLOCKING", "TOKEN_STREAM" })
	void repromptIsAnotherRoundOfTheSameRequest(Style style) {
		rig.server.reply(Reply.text("rude"), Reply.text("polite").usage(20, 3));

		style.ask(rig.desk(), Provider.OPENAI.assistant(rig.server).outputGuardrails(new ToneCheck()).build(), "Hi");

		assertThat(rig.assertWholeRun().modelCalls()).isEqualTo(2);
		assertThat(rig.spans("model.invoke")).hasSize(1);
		assertThat(rig.spans("tone-check"))
			.extracting((span) -> span.get("praval.step.kind"), (span) -> span.get("praval.step.outcome"))
			.containsExactly(tuple("guardrail", "failed"), tuple("guardrail", "passed"));
	}

	@Test
	void refusedInputFailsTheRunWithoutItsReason() {
		Assistant assistant = Provider.OPENAI.assistant(rig.server).inputGuardrails(new InputGuardrail() {

			@Override
			public InputGuardrailResult validate(UserMessage question) {
				return fatal("xyzzy is forbidden");
			}

		}).build();

		assertThatThrownBy(() -> Style.BLOCKING.ask(rig.desk(), assistant, "xyzzy"))
			.isInstanceOf(InputGuardrailException.class);

		assertThat(rig.record().errorType()).isEqualTo(InputGuardrailException.class.getName());
		assertThat(rig.span("guardrail").get("praval.step.outcome")).isEqualTo("failed");
		assertThat(rig.app.everythingExported()).doesNotContain("xyzzy");
	}

	@Test
	void annotatedGuardrailHasOneSpanAndGetsTheApplicationsOwnMemory() {
		rig.server.reply(Reply.text("Hello"));
		Assistant assistant = Provider.OPENAI.assistant(rig.server)
			.inputGuardrails(rig.app.bean(AnnotatedCheck.class))
			.chatMemory(new OwnMemory(new ArrayList<>()))
			.build();

		Style.BLOCKING.ask(rig.desk(), assistant, "Hi");

		assertThat(rig.assertWholeRun().status()).isEqualTo(Status.OK);
		assertThat(rig.app.spans()).filteredOn((span) -> span.get("praval.step.kind") != null)
			.extracting(WireSpan::name)
			.containsExactly("own-check");
	}

	@ParameterizedTest
	@EnumSource(Style.class)
	void guardrailsGetTheMemoryItselfAndItIsStillTraced(Style style) {
		ChatMemory memory = MessageWindowChatMemory.withMaxMessages(10);
		List<ChatMemory> given = new CopyOnWriteArrayList<>();
		rig.server.reply(Reply.text("Hello"));
		Assistant assistant = Provider.OPENAI.assistant(rig.server)
			.chatMemory(memory)
			.inputGuardrails(new InputGuardrail() {
				@Override
				public InputGuardrailResult validate(InputGuardrailRequest request) {
					given.add((MessageWindowChatMemory) request.requestParams().chatMemory());
					return success();
				}

				@Override
				public CompletableFuture<InputGuardrailResult> validateAsync(InputGuardrailRequest request) {
					return CompletableFuture.completedFuture(validate(request));
				}
			})
			.outputGuardrails(new OutputGuardrail() {
				@Override
				public OutputGuardrailResult validate(OutputGuardrailRequest request) {
					given.add((MessageWindowChatMemory) request.requestParams().chatMemory());
					return success();
				}

				@Override
				public CompletableFuture<OutputGuardrailResult> validateAsync(OutputGuardrailRequest request) {
					return CompletableFuture.completedFuture(validate(request));
				}
			})
			.build();

		assertThat(style.ask(rig.desk(), assistant, "Hi")).isEqualTo("Hello");

		assertThat(given).containsExactly(memory, memory);
		rig.assertWholeRun();
		assertThat(rig.spans("memory.write")).hasSize(2);
	}

	static class ToneCheck implements OutputGuardrail {

		@Override
		public OutputGuardrailResult validate(AiMessage answer) {
			return answer.text().equals("rude") ? reprompt("Too rude", "Be polite") : success();
		}

	}

	static class AnnotatedCheck implements InputGuardrail {

		@Override
		@PravalStep(value = "own-check", kind = StepKind.GUARDRAIL)
		public InputGuardrailResult validate(InputGuardrailRequest request) {
			return (request.requestParams().chatMemory() instanceof OwnMemory) ? success() : fatal("Not my memory");
		}

	}

	record OwnMemory(List<ChatMessage> messages) implements ChatMemory {

		@Override
		public Object id() {
			return "own";
		}

		@Override
		public void add(ChatMessage message) {
			this.messages.add(message);
		}

		@Override
		public void clear() {
			this.messages.clear();
		}

	}

}
