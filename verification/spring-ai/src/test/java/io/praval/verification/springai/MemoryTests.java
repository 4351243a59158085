package io.praval.verification.springai;

import java.util.List;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

import io.praval.Praval;
import io.praval.verification.TestApp;
import io.praval.verification.model.Reply;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.advisor.MessageChatMemoryAdvisor;
import org.springframework.ai.chat.client.advisor.api.Advisor;
import org.springframework.ai.chat.client.advisor.vectorstore.VectorStoreChatMemoryAdvisor;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.memory.MessageWindowChatMemory;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.embedding.EmbeddingModel;
import org.springframework.ai.vectorstore.SimpleVectorStore;
import org.springframework.ai.vectorstore.VectorStore;

import static io.praval.verification.springai.ChatClientTests.client;
import static io.praval.verification.springai.Vendor.MODEL;
import static org.assertj.core.api.Assertions.assertThat;

class MemoryTests {

	private final TestApp app = Vendor.OPENAI.app();

	private Outcome turn(Mode mode, ChatMemory memory, Object conversation) {
		this.app.reset();
		MODEL.reply(Reply.text("Hello"));
		mode.ask(this.app.bean(Desk.class),
				() -> client(this.app).prompt("Hi")
					.advisors(MessageChatMemoryAdvisor.builder(memory).build())
					.advisors((advisor) -> advisor.param(ChatMemory.CONVERSATION_ID, conversation)));
		return Outcome.of(this.app);
	}

	private Outcome turn(Object conversation) {
		return turn(Mode.BLOCKING, this.app.bean(ChatMemory.class), conversation);
	}

	@ParameterizedTest
	@EnumSource
	void aTurnShowsItsMemoryAndTakesItsConversation(Mode mode) {
		ChatMemory memory = MessageWindowChatMemory.builder().build();
		turn(mode, memory, "talk-7");
		Outcome outcome = turn(mode, memory, "talk-7");
		assertThat(outcome.namesUnder(outcome.one("model.invoke"))).containsExactly("memory.read", "memory.write",
				mode.providerSpan(), "memory.write");
		assertThat(outcome.values("gen_ai.memory.record.count")).containsExactly(2L, 1L, 1L);
		assertThat(outcome.recorded("conversation_id")).isEqualTo("talk-7");
		assertThat(outcome.values("gen_ai.conversation.id")).hasSize(6).containsOnly("talk-7");
	}

	@ParameterizedTest
	@EnumSource
	void memoryInAVectorStoreIsEmbeddedAtTheRunsExpense(Mode mode) {
		VectorStore store = SimpleVectorStore.builder(this.app.bean(EmbeddingModel.class)).build();
		store.similaritySearch("first");
		Vendor.OPENAI.app();
		MODEL.reply(Reply.text("Hello"));
		mode.ask(this.app.bean(Desk.class),
				() -> client(this.app).prompt("Hi")
					.advisors(VectorStoreChatMemoryAdvisor.builder(store).build())
					.advisors((advisor) -> advisor.param(ChatMemory.CONVERSATION_ID, "talk-9")));
		Outcome outcome = Outcome.of(this.app).matchesTheBill();
		assertThat(outcome.namesUnder(outcome.one("model.invoke"))).containsExactly("retrieval.invoke", "storage.add",
				mode.providerSpan(), "storage.add");
	}

	@Test
	void aStreamOnTheSameThreadTakesNothingOfAnotherUsersTurn() throws Exception {
		TestApp app = Vendor.ANTHROPIC.app();
		Desk desk = app.bean(Desk.class);
		Advisor memory = app.bean(Praval.class)
			.proxy(MessageChatMemoryAdvisor.builder(MessageWindowChatMemory.builder().build()).build());
		CountDownLatch release = new CountDownLatch(1);
		MODEL.reply(Reply.text("a", "b").usage(100, 2).heldAfter(1, release), Reply.text("c").usage(7, 1));
		var first = desk.stream(() -> client(app).prompt("First").stream().content()).collectList().toFuture();
		TestApp.await(() -> assertThat(MODEL.requests()).hasSize(1));
		Mode.STREAMED.ask(desk,
				() -> ChatClient.create(app.bean(ChatModel.class))
					.prompt("Second")
					.advisors(memory)
					.advisors((advisor) -> advisor.param(ChatMemory.CONVERSATION_ID, "second")));
		release.countDown();
		first.get(30, TimeUnit.SECONDS);
		assertThat(app.awaitRecords(2))
			.extracting((record) -> record.conversationId() + " " + record.usage().inputTokens())
			.containsExactlyInAnyOrder("second 7", "null 100");
	}

	@Test
	void aUuidOrANumberIsAConversation() {
		UUID id = UUID.randomUUID();
		assertThat(turn(id).recorded("conversation_id")).isEqualTo(id.toString());
		Outcome outcome = turn(41L);
		assertThat(outcome.recorded("conversation_id")).isEqualTo("41");
		assertThat(outcome.all("memory.read")).hasSize(1);
	}

	@Test
	void theDefaultAndOtherObjectsAreNoConversation() {
		assertThat(turn("default").values("gen_ai.conversation.id")).isEmpty();
		assertThat(turn(List.of("marker")).values("gen_ai.conversation.id")).isEmpty();
	}

	@Test
	void anAddressIsReplacedByAStableDigest() {
		Object first = turn("ada@example.com").recorded("conversation_id");
		assertThat(this.app.everythingExported()).doesNotContain("ada@");
		assertThat(first).isNotNull().isEqualTo(turn("ada@example.com").recorded("conversation_id"));
	}

	@Test
	void theMemoryBeanIsTracedWhenUsedDirectly() {
		ChatMemory memory = this.app.bean(ChatMemory.class);
		this.app.bean(Desk.class).answer(() -> {
			memory.add("talk-8", new UserMessage("Hi"));
			String said = memory.get("talk-8").get(0).getText();
			memory.clear("talk-8");
			return said;
		});
		Outcome outcome = Outcome.of(this.app);
		assertThat(outcome.namesUnder(outcome.one(Outcome.RUN))).containsExactly("memory.write", "memory.read",
				"memory.clear");
		assertThat(outcome.recorded("conversation_id")).isEqualTo("talk-8");
	}

}
