package io.praval.soak;

import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;

import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.context.Context;
import io.opentelemetry.sdk.trace.ReadWriteSpan;
import io.opentelemetry.sdk.trace.ReadableSpan;
import io.opentelemetry.sdk.trace.SpanProcessor;

/**
 * Checks that each span is in its own run's trace. It looks as the span ends, because
 * export drops most at full speed, and keeps one byte for each run.
 */
final class TraceCheck implements SpanProcessor {

	/** The run attribute in which a run notes its own trace id. */
	static final AttributeKey<String> OWN_TRACE = AttributeKey.stringKey("own.trace");

	/**
	 * The run attribute that holds the run's number, which its tool call has as its id.
	 */
	static final AttributeKey<Long> NUMBER = AttributeKey.longKey("number");

	private static final AttributeKey<String> CALL_ID = AttributeKey.stringKey("gen_ai.tool.call.id");

	final LongAdder spans = new LongAdder();

	final LongAdder misplaced = new LongAdder();

	private final byte[] spansOfRun;

	TraceCheck(int runs) {
		this.spansOfRun = new byte[runs];
	}

	@Override
	public void onEnd(ReadableSpan span) {
		Long number = span.getAttribute(NUMBER);
		String callId = span.getAttribute(CALL_ID);
		// A run's span is a root, or else two runs could agree on one trace.
		boolean isRun = span.getName().equals("praval.agent.invoke");
		if (number == null || isRun == span.getParentSpanContext().isValid()
				|| !span.getSpanContext().getTraceId().equals(span.getAttribute(OWN_TRACE))
				|| (callId != null && !callId.equals(number.toString()))) {
			this.misplaced.increment();
		}
		else {
			count(number.intValue());
		}
		this.spans.increment();
	}

	private synchronized void count(int run) {
		this.spansOfRun[run]++;
	}

	/** A span that took another run's trace and attributes leaves two runs not whole. */
	synchronized long wholeRuns() {
		return IntStream.range(0, this.spansOfRun.length)
			.filter((run) -> this.spansOfRun[run] == Workload.SPANS_PER_RUN)
			.count();
	}

	@Override
	public boolean isEndRequired() {
		return true;
	}

	@Override
	public void onStart(Context parent, ReadWriteSpan span) {
	}

	@Override
	public boolean isStartRequired() {
		return false;
	}

}
