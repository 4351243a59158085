package io.praval.internal.boundary;

import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;

import io.praval.execution.ExecutionObservation;
import io.praval.internal.Text;
import io.praval.internal.telemetry.KeySink;
import io.praval.observation.PravalKey;
import io.praval.observation.PravalObservationDocumentation;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.spi.LoggingEventBuilder;

/**
 * Builds a closed run's record and log event, if anyone wants them, and hands them on.
 */
final class RunRecords {

	private static final Logger logger = LoggerFactory.getLogger("praval.execution");

	private RunRecords() {
	}

	static void deliver(RunBoundary run) {
		Extensions extensions = run.engine.extensions();
		if (extensions.recorders().isEmpty() && !logger.isDebugEnabled()) {
			return;
		}
		ExecutionObservation record = build(run);
		if (logger.isDebugEnabled()) {
			log(run, record);
		}
		extensions.record(record, run.engine.gaps);
	}

	private static ExecutionObservation build(RunBoundary run) {
		Instant start = Instant.ofEpochSecond(0, run.startNanos + run.epochOffset);
		ExecutionObservation.Builder record = ExecutionObservation.builder()
			.observationId(run.observationId())
			.runId(run.runId)
			.parentRunId(run.parentRunId)
			.conversationId(run.conversationId())
			.userId(run.userId)
			.attributes(run.attributes())
			.startedAt(start)
			.endedAt(start.plusNanos(run.durationNanos))
			.durationMs(Values.millis(run.durationNanos))
			.status(run.status())
			.errorType(run.errorType())
			.terminalOutcome(run.terminalOutcome())
			.requestMode(run.mode())
			.traceId(run.span.traceId())
			.spanId(run.span.spanId());
		if (run.kind == PravalObservationDocumentation.AGENT) {
			record.kind(ExecutionObservation.Kind.AGENT).agentId(run.id()).agentName(run.name);
		}
		else {
			record.kind(ExecutionObservation.Kind.WORKFLOW).workflowId(run.id()).workflowName(run.name);
		}
		run.facts.writeTo(record, run.engine.content);
		return record.build();
	}

	private static void log(RunBoundary run, ExecutionObservation record) {
		Map<String, Object> values = new LinkedHashMap<>(Map.of("event.name", "praval.execution.completed"));
		KeySink fields = new KeySink() {
			@Override
			public void put(PravalKey key, @Nullable Object value) {
				// The MDC has these two, and structured formats refuse a name twice.
				if (value != null && key != PravalKey.AGENT_NAME && key != PravalKey.RUN_CONVERSATION_ID) {
					put(key.asString(), value);
				}
			}

			@Override
			public void put(String key, Object value) {
				values.put(key, (value instanceof String text) ? Text.line(text) : value);
			}
		};
		run.writeAttributes(fields);
		fields.put(PravalKey.STATUS, Values.label(record.status()));
		fields.put(PravalKey.ERROR_TYPE, record.errorType());
		LoggingEventBuilder event = logger.atDebug();
		for (Map.Entry<String, Object> field : values.entrySet()) {
			event = event.addKeyValue(field.getKey(), field.getValue());
		}
		try (BoundaryScope scope = run.open()) {
			event.log("praval.execution.completed: {} '{}' ended {} after {} ms", Values.label(run.kind),
					Text.line(run.name), Values.label(record.status()), Math.round(record.durationMs()));
		}
	}

}
