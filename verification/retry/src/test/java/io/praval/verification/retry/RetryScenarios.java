package io.praval.verification.retry;

import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;

import io.praval.Praval;
import io.praval.execution.ExecutionObservation;
import io.praval.execution.ExecutionObservation.Retry;
import io.praval.verification.TestApp;
import io.praval.verification.WireSpan;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

/** What holds for every library, set to three attempts that are 20 ms apart. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class RetryScenarios {

	static final String BUSY = IllegalStateException.class.getName();

	TestApp app;

	Retried retried;

	private double countedBefore;

	abstract TestApp start();

	/** Retries the work through the library's programmatic API. */
	abstract String retry(Supplier<String> work);

	@BeforeAll
	void startApp() {
		this.app = start();
		this.retried = this.app.bean(Retried.class);
	}

	@AfterAll
	void stopApp() {
		this.app.close();
	}

	@BeforeEach
	void reset() {
		this.app.reset();
		this.countedBefore = this.app.count("praval.retry.count");
	}

	@Test
	void eachAttemptHasItsSpanAndEachRetryItsEventFactAndCount() {
		assertThat(inRun(() -> this.retried.refund(new Flaky(2)::call))).isEqualTo("done");
		assertRetries("refund", BUSY, 2);
		assertAttempts("ERROR", "ERROR", "OK");
		assertThat(this.app.count("praval.retry.count", "praval.operation", "refund", "praval.agent.name", "support"))
			.isGreaterThanOrEqualTo(2);
	}

	@Test
	void theLastFailureIsNoRetryAndReachesTheCallerUnchanged() {
		IllegalStateException failure = new IllegalStateException();
		assertThatIllegalStateException().isThrownBy(() -> inRun(() -> this.retried.refund(() -> {
			throw failure;
		}))).isSameAs(failure);
		assertRetries("refund", BUSY, 2);
		assertAttempts("ERROR", "ERROR", "ERROR");
	}

	@Test
	void aFailureThatIsNotRetriedLeavesNoRetryOrNumberForTheNextCall() {
		inRun(() -> {
			assertThatIllegalArgumentException().isThrownBy(() -> this.retried.refund(() -> {
				throw new IllegalArgumentException();
			}));
			return this.retried.refund(() -> "done");
		});
		assertRetries("refund", BUSY, 0);
		assertThat(this.app.spans("tool.invoke")).extracting(span -> span.get("retry.number"))
			.containsExactly(null, null);
	}

	@Test
	void aMethodWithoutASpanIsNamedAfterTheWorkThatFailed() {
		Flaky flaky = new Flaky(1);
		inRun(() -> this.retried.plain(() -> tool(flaky)));
		assertRetries("lookup", BUSY, 1);
		assertAttempts("ERROR", "OK");
	}

	@Test
	void aMethodWithNoTracedWorkIsNamedAfterItself() {
		inRun(() -> this.retried.plain(new Flaky(1)::call));
		assertRetries("plain", BUSY, 1);
	}

	@Test
	void aRetriedAgentMakesARunPerAttemptAndTheLaterOneHasTheRetry() {
		this.retried.answer(new Flaky(1)::call);
		List<ExecutionObservation> records = this.app.awaitRecords(2);
		assertThat(records.get(0).retries()).isEmpty();
		assertThat(records.get(1).retries()).extracting(Retry::operation).containsExactly("answer");
		List<WireSpan> runs = this.app.spans("praval.agent.invoke");
		assertThat(runs).extracting(span -> span.get("retry.number")).containsExactly(null, 2L);
		assertThat(runs.get(1).events("praval.retry")).hasSize(1);
	}

	@Test
	void aFailedCommitFailsItsAttemptAndTheRetryHasANewTransaction() {
		JdbcTemplate jdbc = this.app.bean(JdbcTemplate.class);
		jdbc.execute("create table refunds (id int)");
		Flaky commit = new Flaky(1);
		inRun(() -> this.retried.book(() -> {
			jdbc.update("insert into refunds values (1)");
			TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
				@Override
				public void beforeCommit(boolean readOnly) {
					commit.call();
				}
			});
			return "done";
		}));
		assertRetries("book", BUSY, 1);
		assertAttempts("ERROR", "OK");
		assertThat(jdbc.queryForObject("select count(*) from refunds", Integer.class)).isEqualTo(1);
	}

	@Test
	void theProgrammaticFormIsRecordedToo() {
		Flaky flaky = new Flaky(2);
		assertThat(inRun(() -> retry(() -> tool(flaky)))).isEqualTo("done");
		assertRetries("lookup", BUSY, 2);
		assertAttempts("ERROR", "ERROR", "OK");
	}

	@Test
	void theProgrammaticFormInsideAnAnnotatedMethodCountsOnce() {
		Flaky flaky = new Flaky(1);
		inRun(() -> this.retried.plain(() -> retry(() -> tool(flaky))));
		assertRetries("lookup", BUSY, 1);
	}

	@Test
	void outsideARunUntracedWorkIsRetriedAsBefore() {
		assertThat(this.retried.plain(new Flaky(2)::call) + retry(new Flaky(2)::call)).isEqualTo("donedone");
		assertThat(this.app.spans()).isEmpty();
	}

	String inRun(Supplier<String> work) {
		return this.app.bean(Praval.class).agent("support").call(() -> work.get());
	}

	String tool(Flaky flaky) {
		return this.app.bean(Praval.class).tool("lookup").call(() -> flaky.call());
	}

	void assertRetries(String operation, String reason, int count) {
		List<Retry> facts = this.app.awaitRecords(1).get(0).retries();
		List<Map<String, Object>> events = this.app.span("praval.agent.invoke").events("praval.retry");
		assertThat(facts).hasSize(count).hasSameSizeAs(events);
		for (int i = 0; i < count; i++) {
			Retry fact = facts.get(i);
			assertThat(fact).isEqualTo(new Retry(i + 1, operation, reason, fact.backoffMs()));
			assertThat(fact.backoffMs()).isGreaterThan(0);
			assertThat(events.get(i)).containsEntry("praval.retry.attempt", i + 1L)
				.containsEntry("praval.retry.operation", operation)
				.containsEntry("praval.retry.backoff_ms", fact.backoffMs());
		}
		assertThat(this.app.count("praval.retry.count") - this.countedBefore).isEqualTo(count);
	}

	void assertAttempts(String... statuses) {
		TestApp.await(
				() -> assertThat(this.app.spans("tool.invoke")).extracting(WireSpan::status).containsExactly(statuses));
		List<WireSpan> attempts = this.app.spans("tool.invoke");
		assertThat(attempts).extracting(WireSpan::parentId).containsOnly(this.app.span("praval.agent.invoke").spanId());
		assertThat(attempts).extracting(span -> span.get("retry.number"))
			.isEqualTo(IntStream.range(0, statuses.length).mapToObj(i -> (i > 0) ? (Long) (i + 1L) : null).toList());
	}

}
