package io.praval.verification.messaging;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

import io.opentelemetry.context.Context;
import io.opentelemetry.sdk.trace.ReadWriteSpan;
import io.opentelemetry.sdk.trace.ReadableSpan;
import io.opentelemetry.sdk.trace.SpanProcessor;
import io.praval.verification.TestApp;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Keeps one test's spans out of the next. A producer's ends on the broker's answer and
 * Spring's after the listener, so both can outlast what a test waits for.
 */
final class StartedSpans implements SpanProcessor {

	private final Set<String> awaited = ConcurrentHashMap.newKeySet();

	/** Waits for the export of every span that has started, and then forgets them. */
	static void drain(TestApp app) {
		Set<String> awaited = app.bean(StartedSpans.class).awaited;
		try {
			TestApp.await(() -> {
				app.spans().forEach((span) -> awaited.remove(span.spanId()));
				assertThat(awaited).as("spans that have not ended").isEmpty();
			});
		}
		finally {
			awaited.clear();
			app.reset();
		}
	}

	@Override
	public void onStart(Context parent, ReadWriteSpan span) {
		if (span.getSpanContext().isSampled()) {
			this.awaited.add(span.getSpanContext().getSpanId());
		}
	}

	@Override
	public boolean isStartRequired() {
		return true;
	}

	@Override
	public void onEnd(ReadableSpan span) {
	}

	@Override
	public boolean isEndRequired() {
		return false;
	}

}
