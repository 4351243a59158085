package io.praval.verification.core;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

import io.praval.Praval;
import io.praval.RunCustomizer;
import io.praval.execution.ExecutionObservation;
import io.praval.execution.ObservationRecorder;
import io.praval.verification.TestApp;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import org.springframework.core.env.Environment;

import static org.assertj.core.api.Assertions.assertThat;

/** Runs that are made while a recorder is still being created. */
class EarlyRunTests {

	private static final String RUNS = "warm-up.runs=";

	@ParameterizedTest
	@ValueSource(booleans = { false, true })
	void reachEveryRecorderWithTheirFactsAndCustomizers(boolean lazy) {
		try (TestApp app = TestApp.start(List.of(Ledger.class, SignedIn.class), RUNS + 2,
				"spring.main.lazy-initialization=" + lazy)) {
			Ledger ledger = app.bean(Ledger.class);
			if (lazy) {
				app.bean(Praval.class).agent("first").call(() -> "done");
			}
			assertThat(ledger.records).hasSize(lazy ? 3 : 2).isEqualTo(app.records());
			assertThat(ledger.records.subList(0, 2)).allSatisfy((record) -> {
				assertThat(record.toolCalls()).hasSize(1);
				assertThat(record.userId()).isEqualTo("system");
			});
		}
	}

	@Test
	void pastAThousandAreCountedAsLost() {
		try (TestApp app = TestApp.start(List.of(Ledger.class), RUNS + 1003)) {
			assertThat(app.records()).hasSize(1000);
			assertThat(app.count("praval.telemetry.gaps", "reason", "record_dropped")).isEqualTo(3);
		}
	}

	static class Ledger implements ObservationRecorder {

		final List<ExecutionObservation> records = new CopyOnWriteArrayList<>();

		Ledger(Praval praval, Environment environment) {
			for (int i = environment.getRequiredProperty("warm-up.runs", Integer.class); i > 0; i--) {
				praval.agent("warm-up").call(() -> praval.tool("ping").call(() -> "pong"));
			}
		}

		@Override
		public void record(ExecutionObservation record) {
			this.records.add(record);
		}

	}

	static class SignedIn implements RunCustomizer {

		@Override
		public void customize(Run run) {
			run.userId("system");
		}

	}

}
