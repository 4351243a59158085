package io.praval.verification.core;

import java.util.ArrayList;
import java.util.List;

import io.praval.Praval;
import io.praval.PravalAgent;
import io.praval.autoconfigure.PravalAutoConfiguration;
import io.praval.execution.ExecutionObservation;
import io.praval.execution.ObservationRecorder;
import io.praval.verification.OtlpReceiver;
import io.praval.verification.TestApp;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

import org.springframework.aop.support.AopUtils;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

/** Switches, bad properties, and what start-up says. */
@ExtendWith(OutputCaptureExtension.class)
class StartupTests {

	@Test
	void saysWhereSpansGoWithoutItsCredentials(CapturedOutput log) {
		TestApp
			.start(List.of(), "logging.level.praval=info", "praval.sampling.probability=0.25",
					TestApp.ENDPOINT_PROPERTY + "=http://me:secret@127.0.0.1:4318/v1/traces?key=secret")
			.close();
		assertThat(log).contains("Praval sends 25.0% of runs to http://127.0.0.1:4318/v1/traces.")
			.doesNotContain("secret");
	}

	@Test
	void saysThatSpansGoNowhereWhenOnlyTheOtherLinesPropertyIsSet(CapturedOutput log) {
		String other = TestApp.BOOT_4 ? "management.otlp.tracing.endpoint"
				: "management.opentelemetry.tracing.export.otlp.endpoint";
		new SpringApplicationBuilder(Bare.class)
			.properties("spring.main.web-application-type=none", "spring.main.banner-mode=off",
					"logging.level.root=warn", other + "=http://127.0.0.1:4318/v1/traces")
			.run()
			.close();
		assertThat(log).contains("spans go nowhere", "Set " + TestApp.ENDPOINT_PROPERTY + "=",
				"does not read " + other);
	}

	@ParameterizedTest
	@ValueSource(strings = { "false", "off" })
	void switchedOffThereIsNoProxyAndTheWorkJustRuns(String off) {
		try (TestApp app = TestApp.start(List.of(Agent.class), "praval.enabled=" + off, "praval.content.enabled=true",
				"management.tracing.sampling.probability=1")) {
			Praval praval = app.bean(Praval.class);
			assertThat(AopUtils.isAopProxy(app.bean(Agent.class))).isFalse();
			String result = praval.agent("a").call(() -> praval.provider("p", "m").call((call) -> {
				call.usage(1, 1);
				return "result";
			}));
			assertThat(result).isEqualTo("result");
			praval.handoff("b").send((headers) -> praval.receive(headers).run(() -> assertThat(headers).isEmpty()));
			assertThat(app.spans()).isEmpty();
			assertThat(app.records()).isEmpty();
			assertThat(app.meters().getMeters()).noneMatch((meter) -> meter.getId().getName().startsWith("praval."));
		}
	}

	@Test
	void twoContextsAndASecondImportNeverDoubleASpan() {
		try (TestApp first = TestApp.start(List.of(Agent.class, Again.class));
				TestApp second = TestApp.start(List.of(Agent.class))) {
			first.bean(Agent.class).answer();
			assertThat(first.spans()).hasSize(1);
			assertThat(first.records()).hasSize(1);
			assertThat(second.spans()).isEmpty();
			assertThat(second.records()).isEmpty();
		}
	}

	@Test
	void worksWithLazyInitialisationAndARecorderThatUsesTracedBeans() {
		try (TestApp app = TestApp.start(List.of(Agent.class, Recorder.class),
				"spring.main.lazy-initialization=true")) {
			app.bean(Recorder.class);
			app.reset();
			app.bean(Agent.class).answer();
			assertThat(app.spans()).hasSize(1);
			assertThat(app.bean(Recorder.class).records).as("its own early run, and this one").hasSize(2);
		}
	}

	@Test
	void aShutdownDeliversFinishedRunsAndClosesOpenOnes() {
		try (OtlpReceiver receiver = new OtlpReceiver()) {
			try (TestApp app = TestApp.start(List.of(Agent.class),
					TestApp.ENDPOINT_PROPERTY + "=" + receiver.endpoint())) {
				app.bean(Agent.class).answer();
				app.bean(Praval.class).agent("open").start();
			}
			assertThat(receiver.spans()).extracting((span) -> span.get("praval.observation.status"))
				.containsExactly("ok", "cancelled");
		}
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', textBlock = """
			praval.sampling.probability=10|from 0 to 1
			praval.metrics.max-tag-values=0|above 0
			praval.metrics.tags=error.type|Praval's own
			praval.run.max-duration=-1s|such as 30m
			praval.span-naming=verbs|VERB_FIRST
			praval.enabled=flase|praval.enabled
			praval.approval.pause-exceptions=com.example.Missing|full name of an exception class
			praval.cost.prices.m.input=-1|0 or more
			praval.cost.prices.gpt-4.1.input=2|in brackets
			""")
	void aBadPropertyStopsStartUpWithItsValueAndTheFix(String property, String fix, CapturedOutput log) {
		assertThatThrownBy(() -> TestApp.start(List.of(), property)).isInstanceOf(RuntimeException.class);
		assertThat(log).contains("APPLICATION FAILED TO START", fix,
				property.contains("gpt") ? "gpt-4.1" : property.split("=")[1].replace("-1s", "PT-1S"));
	}

	@ParameterizedTest
	@ValueSource(strings = { "praval.content.onyl", "praval.content.redaction.pattern.order",
			"praval.cost.prices.openai/gpt-5.input" })
	void aKeyThatBootWouldMisreadStopsStartUp(String key) {
		assertThatThrownBy(() -> TestApp.start(List.of(), "praval.content.enabled=true", key + "=2")).rootCause()
			.hasMessageContaining(key);
	}

	@EnableAutoConfiguration
	static class Bare {

	}

	@ImportAutoConfiguration(PravalAutoConfiguration.class)
	static class Again {

	}

	static class Agent {

		@PravalAgent
		public String answer() {
			return "answer";
		}

	}

	static class Recorder implements ObservationRecorder, InitializingBean {

		final List<ExecutionObservation> records = new ArrayList<>();

		private final Agent agent;

		Recorder(Agent agent, Praval praval) {
			this.agent = agent;
		}

		@Override
		public void afterPropertiesSet() {
			assertThat(this.agent.answer()).isEqualTo("answer");
			this.records.clear();
		}

		@Override
		public void record(ExecutionObservation observation) {
			this.records.add(observation);
		}

	}

}
