package io.praval.verification.langchain4j;

import java.util.ArrayList;
import java.util.List;

import io.praval.execution.ExecutionObservation;
import io.praval.verification.TestApp;
import io.praval.verification.WireSpan;
import io.praval.verification.model.ScriptedModel;
import io.praval.verification.model.Usage;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

import static org.assertj.core.api.Assertions.assertThat;

/** One application and one scripted model for a test class, emptied before each test. */
final class Rig implements BeforeAllCallback, BeforeEachCallback, AfterAllCallback {

	static final String RUN = "praval.agent.invoke";

	static final String NO_STARTER = "spring.autoconfigure.exclude=dev.langchain4j.spring.LangChain4jAutoConfig";

	final ScriptedModel server = new ScriptedModel();

	private final List<Class<?>> beans = new ArrayList<>(List.of(Desk.class));

	private final List<String> properties = new ArrayList<>(List.of("logging.level.dev.langchain4j=off", NO_STARTER));

	TestApp app;

	private double inputBefore;

	private double outputBefore;

	Rig(Class<?>... beans) {
		this.beans.addAll(List.of(beans));
	}

	Rig with(String... properties) {
		this.properties.addAll(List.of(properties));
		return this;
	}

	/** With LangChain4j's own auto-configuration. */
	Rig withStarter() {
		this.properties.remove(NO_STARTER);
		return this;
	}

	@Override
	public void beforeAll(ExtensionContext context) {
		this.app = TestApp.start(this.beans, this.properties.toArray(String[]::new));
	}

	@Override
	public void beforeEach(ExtensionContext context) {
		reset();
	}

	@Override
	public void afterAll(ExtensionContext context) {
		this.app.close();
		this.server.close();
	}

	void reset() {
		this.server.reset();
		this.app.reset();
		this.inputBefore = tokens("input");
		this.outputBefore = tokens("output");
	}

	Desk desk() {
		return this.app.bean(Desk.class);
	}

	/** The one run's record, once its span has arrived too. */
	ExecutionObservation record() {
		ExecutionObservation record = this.app.awaitRecords(1).get(0);
		this.app.span(RUN);
		return record;
	}

	List<WireSpan> spans(String name) {
		return this.app.spans(name);
	}

	WireSpan span(String name) {
		return this.app.span(name);
	}

	double gaps(String reason) {
		return this.app.count("praval.telemetry.gaps", "reason", reason);
	}

	/**
	 * Checks that the run is one tree that names its agent, and that it adds up to the
	 * bill.
	 */
	ExecutionObservation assertWholeRun() {
		ExecutionObservation record = record();
		List<WireSpan> spans = this.app.spans().stream().filter((span) -> !span.kind().equals("SERVER")).toList();
		WireSpan run = span(RUN);
		assertThat(spans).extracting(WireSpan::traceId).containsOnly(record.traceId());
		assertThat(spans).extracting((span) -> span.get("gen_ai.agent.name")).containsOnly(record.agentName());
		assertThat(spans).filteredOn((span) -> !span.equals(run))
			.extracting(WireSpan::parentId)
			.isSubsetOf(spans.stream().map(WireSpan::spanId).toList());
		assertThat(spans).allMatch((span) -> span.status().equals("ERROR") == (span.get("error.type") != null));
		Usage billed = this.server.billed();
		assertThat(billed.input()).isPositive();
		assertThat(List.of(sum(spans, "input_tokens"), record.usage().inputTokens(),
				(long) (tokens("input") - this.inputBefore)))
			.as("input tokens in the trace, the record and the meter")
			.containsOnly(billed.input());
		assertThat(List.of(sum(spans, "output_tokens"), record.usage().outputTokens(),
				(long) (tokens("output") - this.outputBefore)))
			.as("output tokens in the trace, the record and the meter")
			.containsOnly(billed.output());
		return record;
	}

	private double tokens(String type) {
		return this.app.count("praval.gen_ai.token.usage", "gen_ai.token.type", type);
	}

	private static long sum(List<WireSpan> spans, String key) {
		return spans.stream()
			.mapToLong((span) -> (Long) span.attributes().getOrDefault("gen_ai.usage." + key, 0L))
			.sum();
	}

}
