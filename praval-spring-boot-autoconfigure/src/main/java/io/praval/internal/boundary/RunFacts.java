package io.praval.internal.boundary;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

import io.praval.Decision;
import io.praval.execution.ExecutionObservation;
import io.praval.execution.ExecutionObservation.ContentReference;
import io.praval.execution.ExecutionObservation.HitlDecision;
import io.praval.execution.ExecutionObservation.Privacy;
import io.praval.execution.ExecutionObservation.PrivacyMode;
import io.praval.execution.ExecutionObservation.Retry;
import io.praval.execution.ExecutionObservation.ToolCall;
import io.praval.internal.content.ContentCapture;
import io.praval.internal.telemetry.KeySink;
import io.praval.observation.PravalKey;
import org.jspecify.annotations.Nullable;

/**
 * What happened in a run and the runs below it. Counts are exact; lists stop at the
 * record's caps, and are kept only if a recorder will read them. Thread-safe.
 */
final class RunFacts {

	private static final int MAX_CALLS = ExecutionObservation.MAX_CALLS;

	private static final int MAX_EVENTS = ExecutionObservation.MAX_EVENTS;

	/** In UTF-8. */
	private static final long MAX_BYTES_PER_CHAR = 3;

	/** Bounds what a long run remembers of open reviews and retries under way. */
	private static final int MAX_PENDING = 1024;

	private @Nullable Lists lists;

	private @Nullable UsageTotals usage;

	private boolean closed;

	private long toolCalls;

	private long retries;

	private long decisions;

	private long handoffs;

	private boolean limitReached;

	private boolean captured;

	private boolean redacted;

	private @Nullable String mode;

	private @Nullable Set<String> openDecisions;

	private volatile @Nullable Map<String, Integer> nextAttempts;

	void keepLists() {
		this.lists = new Lists();
	}

	boolean keepsLists() {
		return this.lists != null;
	}

	/** A closed record is never amended. */
	synchronized void close() {
		this.closed = true;
	}

	synchronized void providerCall(ProviderBoundary call) {
		if (!this.closed) {
			if (this.usage == null) {
				this.usage = new UsageTotals();
			}
			this.usage.add(call);
		}
	}

	synchronized void mode(String mode) {
		if (!this.closed) {
			this.mode = mode;
		}
	}

	synchronized @Nullable String mode() {
		return this.mode;
	}

	synchronized void toolCall(ToolBoundary call) {
		if (!this.closed) {
			this.toolCalls++;
			if (this.lists != null && this.lists.toolCalls.size() < MAX_CALLS) {
				this.lists.toolCalls.add(call.fact());
			}
		}
	}

	synchronized void retry(Retry retry) {
		if (!this.closed && ++this.retries <= MAX_EVENTS && this.lists != null) {
			this.lists.retries.add(retry);
		}
	}

	synchronized void handoff(HandoffBoundary producer) {
		if (!this.closed && ++this.handoffs <= MAX_CALLS && this.lists != null) {
			this.lists.handoffs.add(producer.fact());
		}
	}

	synchronized void decision(HitlDecision decision) {
		if (this.closed) {
			return;
		}
		if (++this.decisions <= MAX_EVENTS && this.lists != null) {
			this.lists.decisions.add(decision);
		}
		if (this.openDecisions == null) {
			this.openDecisions = new HashSet<>();
		}
		if (decision.decision() != Decision.REQUESTED) {
			this.openDecisions.remove(decision.decisionId());
		}
		else if (this.openDecisions.size() < MAX_PENDING) {
			this.openDecisions.add(decision.decisionId());
		}
	}

	synchronized void limitReached() {
		this.limitReached |= !this.closed;
	}

	synchronized void content(@Nullable ContentReference reference, boolean wasRedacted) {
		if (!this.closed) {
			this.captured = true;
			this.redacted |= wasRedacted;
			if (reference != null && this.lists != null && this.lists.references.size() < MAX_CALLS) {
				this.lists.references.add(reference);
			}
		}
	}

	synchronized void expectAttempt(String operation, int attempt) {
		Map<String, Integer> expected = this.nextAttempts;
		if (expected == null) {
			expected = new HashMap<>();
			this.nextAttempts = expected;
		}
		if (expected.size() < MAX_PENDING) {
			expected.put(operation, attempt);
		}
	}

	/** The number of the attempt that this boundary is, or 0 if no retry announced it. */
	int takeAttempt(Boundary boundary) {
		Map<String, Integer> expected = this.nextAttempts;
		if (expected == null) {
			return 0;
		}
		synchronized (this) {
			return expected.keySet().stream().filter(boundary::isAttemptOf).findFirst().map(expected::remove).orElse(0);
		}
	}

	/** The outcome when the application has set none. */
	synchronized @Nullable String outcome(boolean paused) {
		if (paused || (this.openDecisions != null && !this.openDecisions.isEmpty())) {
			return "awaiting_approval";
		}
		if (this.limitReached) {
			return "limit_reached";
		}
		return (this.usage != null) ? this.usage.finishReason() : null;
	}

	synchronized void writeTo(KeySink attributes) {
		if (this.usage != null) {
			this.usage.writeTotals(attributes);
			this.usage.writeResponse(attributes);
		}
		attributes.put(PravalKey.TOOL_COUNT, this.toolCalls);
		attributes.put(PravalKey.RETRY_COUNT, this.retries);
		attributes.put(PravalKey.DECISION_COUNT, this.decisions);
		attributes.put(PravalKey.HANDOFF_COUNT, this.handoffs);
	}

	synchronized void writeTo(ExecutionObservation.Builder record, @Nullable ContentCapture content) {
		record.toolCallCount(this.toolCalls)
			.retryCount(this.retries)
			.hitlDecisionCount(this.decisions)
			.handoffCount(this.handoffs);
		if (this.usage != null) {
			this.usage.writeTo(record);
		}
		if (this.lists != null) {
			record.toolCalls(this.lists.toolCalls)
				.retries(this.lists.retries)
				.hitlDecisions(this.lists.decisions)
				.handoffs(this.lists.handoffs)
				.contentReferences(this.lists.references);
		}
		if (this.captured && content != null) {
			record.privacy(
					new Privacy(PrivacyMode.REDACTED, true, this.redacted, MAX_BYTES_PER_CHAR * content.maxLength()));
		}
	}

	private static final class Lists {

		final List<ToolCall> toolCalls = new ArrayList<>();

		final List<Retry> retries = new ArrayList<>();

		final List<HitlDecision> decisions = new ArrayList<>();

		final List<ExecutionObservation.Handoff> handoffs = new ArrayList<>();

		final List<ContentReference> references = new ArrayList<>();

	}

}
