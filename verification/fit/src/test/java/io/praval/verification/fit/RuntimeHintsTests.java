package io.praval.verification.fit;

import io.praval.PravalAgent;
import io.praval.verification.Hints;
import org.junit.jupiter.api.Test;

import org.springframework.aot.hint.RuntimeHints;
import org.springframework.aot.hint.predicate.RuntimeHintsPredicates;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;

import static org.assertj.core.api.Assertions.assertThat;

/** What Spring AOT learns from Praval. */
class RuntimeHintsTests {

	@Test
	@SuppressWarnings("removal")
	void coverWhatExpressionsAndTheCoreReadByReflection() {
		RuntimeHints hints = Hints.generatedFor(Agent.class);
		assertThat(RuntimeHintsPredicates.reflection().onMethod(Ticket.class, "chat")).accepts(hints);
		assertThat(RuntimeHintsPredicates.reflection().onMethod(Reply.class, "outcome")).accepts(hints);
		assertThat(RuntimeHintsPredicates.reflection().onField(ThreadPoolTaskExecutor.class, "taskDecorator"))
			.accepts(hints);
		assertThat(RuntimeHintsPredicates.resource().forResource("META-INF/praval/boot4-starter")).accepts(hints);
	}

	public record Ticket(String chat) {

	}

	public record Reply(String outcome) {

	}

	public static class Agent {

		@PravalAgent(conversationId = "#ticket.chat", outcome = "#result.outcome")
		public Reply answer(Ticket ticket) {
			return new Reply("done");
		}

	}

}
