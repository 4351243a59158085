package io.praval.verification.content;

import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

import io.praval.Praval;
import io.praval.execution.ExecutionObservation;
import io.praval.execution.ExecutionObservation.Privacy;
import io.praval.verification.TestApp;
import io.praval.verification.content.ContentApp.Support;
import io.praval.verification.content.ContentApp.Tools;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import reactor.core.publisher.Flux;

import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

import static org.assertj.core.api.Assertions.assertThat;

@ExtendWith(OutputCaptureExtension.class)
class ContentOffTests {

	private static final String MARKER = "zq-marker";

	@Test
	void byDefaultNoContentIsExportedLoggedOrEvenRead(CapturedOutput log) {
		try (TestApp app = TestApp.start(List.of(ContentApp.class), "logging.level.praval=trace",
				"logging.level.io.praval=trace")) {
			Watched argument = new Watched(new AtomicBoolean());
			app.bean(Support.class).answer("chat-1", MARKER);
			app.bean(Support.class).stream(MARKER, Flux.just(MARKER)).blockLast();
			app.bean(Praval.class).agent("other").call(() -> app.bean(Tools.class).take(argument, MARKER));
			assertThat(app.awaitRecords(3)).allSatisfy(record -> {
				assertThat(record.privacy()).isEqualTo(Privacy.METADATA_ONLY);
				assertThat(record.contentReferences()).isEmpty();
			});
			assertThat(app.everythingExported()).contains("refuse", "IllegalStateException").doesNotContain(MARKER);
			assertThat(log).contains("praval.execution").doesNotContain(MARKER);
			assertThat(argument.read).isFalse();
		}
	}

	@Test
	void onlyTheNamedRunsAndWhatTheyCallAreCaptured() {
		try (TestApp app = TestApp.start(List.of(ContentApp.class), "praval.content.enabled=true",
				"praval.content.only=triage, billing")) {
			Praval praval = app.bean(Praval.class);
			app.bean(Tools.class).echo(MARKER);
			praval.workflow("desk").input(MARKER).run(() -> {
				app.bean(Support.class).answer("chat-1", MARKER);
				praval.agent("billing").input("shown").call(() -> app.bean(Support.class).answer("chat-1", "nested"));
				app.bean(Tools.class).echo(MARKER);
			});
			List<ExecutionObservation> records = app.awaitRecords(4);
			assertThat(records.subList(0, 3)).extracting(record -> record.privacy().contentCaptured())
				.containsExactly(false, true, true);
			assertThat(app.everythingExported()).contains("shown", "Cannot do nested").doesNotContain(MARKER);
			ExecutionObservation desk = records.get(3);
			assertThat(desk.privacy().contentCaptured()).as("a record with references says so")
				.isEqualTo(!desk.contentReferences().isEmpty());
		}
	}

	record Watched(AtomicBoolean read) {

		@Override
		public AtomicBoolean read() {
			this.read.set(true);
			return this.read;
		}

		@Override
		public String toString() {
			return read().toString();
		}

	}

}
