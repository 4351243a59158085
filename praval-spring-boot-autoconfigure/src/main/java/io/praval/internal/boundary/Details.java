package io.praval.internal.boundary;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;

import io.praval.internal.content.ChunkJoiner;
import io.praval.internal.telemetry.KeySink;
import io.praval.internal.telemetry.Metrics;
import io.praval.internal.telemetry.StackTraces;
import io.praval.internal.telemetry.TagSet;
import io.praval.observation.PravalKey;
import io.praval.observation.PravalMeter;
import org.jspecify.annotations.Nullable;

/** The parts of a boundary's state that most boundaries never need. */
final class Details {

	/**
	 * Parallel children can fail together, but a parent rethrows only one of the latest.
	 */
	private static final int REMEMBERED_FAILURES = 32;

	@Nullable Object input;

	@Nullable ResultReader reader;

	boolean outputGiven;

	boolean endsWithLastAnswer;

	/** With content on: the text of the latest reply from a model in this run. */
	volatile @Nullable Object lastAnswer;

	@Nullable ChunkJoiner chunks;

	@Nullable Future<?> future;

	private @Nullable Map<String, Object> attributes;

	/** Guarded by the boundary. */
	private @Nullable Set<Boundary> awaited;

	private @Nullable Deque<Throwable> reportedBelow;

	private @Nullable Map<EventCount, Long> eventCounts;

	private @Nullable TagSet finalTags;

	synchronized Map<String, Object> attributes() {
		if (this.attributes == null) {
			this.attributes = new ConcurrentHashMap<>();
		}
		return this.attributes;
	}

	void writeAttributes(KeySink sink) {
		if (this.attributes != null) {
			this.attributes.forEach(sink::put);
		}
	}

	/** Copies what describes the work, as opposed to what happened in it. */
	void describe(Boundary copy) {
		copy.input(this.input);
		if (this.reader != null) {
			copy.readResultsWith(this.reader);
		}
		if (this.attributes != null) {
			copy.details().attributes().putAll(this.attributes);
			copy.details().attributes().keySet().removeAll(BoundaryContent.KEYS);
		}

	}

	Set<Boundary> awaited() {
		if (this.awaited == null) {
			this.awaited = new HashSet<>(4);
		}
		return this.awaited;
	}

	boolean stopAwaiting(Boundary descendant) {
		return this.awaited != null && this.awaited.remove(descendant);
	}

	boolean isWaiting() {
		return this.awaited != null && !this.awaited.isEmpty()
				&& this.awaited.stream().anyMatch(Boundary::mustBeAwaited);
	}

	synchronized void noteReportedBelow(Throwable failure) {
		if (this.reportedBelow == null) {
			this.reportedBelow = new ArrayDeque<>(4);
		}
		if (this.reportedBelow.size() == REMEMBERED_FAILURES) {
			this.reportedBelow.removeFirst();
		}
		this.reportedBelow.add(failure);
	}

	/** Whether a span below has the event for this failure or one of its causes. */
	synchronized boolean wasReportedBelow(Throwable failure) {
		Deque<Throwable> reported = this.reportedBelow;
		return reported != null && StackTraces.causes(failure)
			.stream()
			.anyMatch((cause) -> reported.stream().anyMatch((below) -> below == cause));
	}

	/**
	 * Counts an event when the boundary closes, since only then do filters give its tags.
	 */
	synchronized void count(EventCount event, Metrics metrics) {
		if (this.finalTags != null) {
			event.add(1, this.finalTags, metrics);
			return;
		}
		if (this.eventCounts == null) {
			this.eventCounts = new HashMap<>(4);
		}
		this.eventCounts.merge(event, 1L, Long::sum);
	}

	synchronized void countEvents(TagSet tags, Metrics metrics) {
		this.finalTags = tags;
		if (this.eventCounts != null) {
			this.eventCounts.forEach((event, count) -> event.add(count, tags, metrics));
		}
	}

	record EventCount(PravalMeter meter, PravalKey key, String value) {

		void add(long count, TagSet tags, Metrics metrics) {
			metrics.series(tags.with(this.key, this.value)).add(this.meter, count);
		}

	}

}
