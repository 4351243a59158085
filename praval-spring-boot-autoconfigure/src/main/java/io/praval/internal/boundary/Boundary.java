package io.praval.internal.boundary;

import java.util.function.Function;

import io.micrometer.observation.Observation;
import io.praval.Operation;
import io.praval.execution.ExecutionObservation.Status;
import io.praval.internal.content.ContentMessage;
import io.praval.internal.telemetry.BoundarySpan;
import io.praval.internal.telemetry.KeySink;
import io.praval.internal.telemetry.Metrics;
import io.praval.internal.telemetry.SpanRequest.Local;
import io.praval.internal.telemetry.SpanRequest.Remote;
import io.praval.internal.telemetry.TagSet;
import io.praval.observation.PravalObservationDocumentation;
import io.praval.observation.PravalObservationDocumentation.SpanKind;
import org.jspecify.annotations.Nullable;

/**
 * One traced piece of work, from its description to its end. It is started once, may be
 * told things from any thread, and closes once. None of its methods throws, but for the
 * work's own exception.
 */
public abstract non-sealed class Boundary extends BoundaryLifecycle {

	BoundarySpan span = BoundarySpan.NONE;

	Observation observation = Observation.NOOP;

	@Nullable BoundaryContext context;

	/** Whether sampling has been decided for the run that it is in. */
	boolean sampledAsRun;

	int attempt;

	@Nullable SpanKind spanKind;

	private volatile @Nullable Attachment attachments;

	Boundary(Boundaries engine, PravalObservationDocumentation kind, String name) {
		super(engine, kind, name);
	}

	/**
	 * Starts it under this thread's boundary, does the work in it, and ends it with the
	 * work.
	 */
	public final <T extends @Nullable Object, E extends Throwable> T call(Operation.Work<T, E> work) throws E {
		return BoundaryCall.call(this, work, Object.class, false);
	}

	/**
	 * As {@link #call(Operation.Work)}, for a method; see {@link ResultFollower#isLazy}.
	 */
	public final <T extends @Nullable Object, E extends Throwable> T call(Operation.Work<T, E> work,
			Class<?> returnType, boolean lazy) throws E {
		return BoundaryCall.call(this, work, returnType, lazy);
	}

	/** Starts it under this thread's boundary, without making it current. */
	public final void start() {
		startInCall();
		watch();
	}

	/** As {@link #start}, where a call in progress on this thread is sure to end it. */
	public final void startInCall() {
		enter(ActiveBoundary.forNewWork(), false);
	}

	/**
	 * Says that it goes under this boundary, whatever the thread that starts it holds.
	 */
	public final void under(Boundary parent) {
		this.parent = parent;
		this.placement = Local.UNDER_PARENT;
	}

	/**
	 * Says that it goes under the span that these W3C headers name, or else starts a
	 * clean trace. It joins nothing on this thread, and links to the span that is
	 * current.
	 */
	public final void underRemote(Function<String, @Nullable String> headers) {
		this.placement = new Remote(headers);
		this.received = true;
	}

	/** Before the start: replaces the kind's usual span kind. */
	public final void spanKind(SpanKind spanKind) {
		this.spanKind = spanKind;
	}

	/**
	 * Says which attempt this is, from 1. A run works it out from the retries reported to
	 * it.
	 */
	public final void attempt(int number) {
		this.attempt = number;
	}

	/** Makes it current on this thread. */
	public final BoundaryScope open() {
		return new BoundaryScope(ActiveBoundary.ofThread(), this);
	}

	/**
	 * A boundary with the same description that has not started, as for a new
	 * subscription.
	 */
	public final Boundary again() {
		Boundary copy = copy();
		copy.spanKind = this.spanKind;
		copy.attachments = this.attachments;
		Details details = detailsIfAny();
		if (details != null) {
			details.describe(copy);
		}
		return copy;
	}

	/** What goes in: any value, or for a provider a list of {@link ContentMessage}. */
	public final void input(@Nullable Object input) {
		if (input != null && this.engine.content != null) {
			details().input = input;
			if (isOpen()) {
				BoundaryContent.input(this, input);
			}
		}
	}

	/** What comes out, in place of the work's result. */
	public final void output(@Nullable Object output) {
		details().outputGiven = true;
		BoundaryContent.output(this, output);
	}

	public final void readResultsWith(ResultReader reader) {
		details().reader = reader;
	}

	/** The work's result. */
	public final void result(@Nullable Object result) {
		BoundaryContent.result(this, result, result);
	}

	/** A result that wraps the output. Expressions still see all of it. */
	public final void result(@Nullable Object result, @Nullable Object output) {
		BoundaryContent.result(this, result, output);
	}

	/**
	 * Says that a run's output cannot be seen, so that its model's last text stands in.
	 */
	public final void endsWithLastAnswer() {
		details().endsWithLastAnswer = true;
	}

	/** Says that the work has no result, as a {@code void} method has none. */
	public void returnsNothing() {
	}

	/** Says that the result comes in chunks. */
	public void streaming() {
	}

	/** A part of a streamed result. Chunks come one at a time. */
	public void chunk(Object chunk) {
		BoundaryContent.chunk(this, chunk);
	}

	/** A further span attribute: text, a Long, Double or Boolean, or a list of text. */
	public final void put(String key, @Nullable Object value) {
		Object bounded = (value instanceof String text) ? Values.id(text) : value;
		if (bounded != null) {
			details().attributes().put(key, bounded);
		}
	}

	/** Keeps an object with the boundary, for an adapter to find again. */
	public final synchronized <T> void attach(Class<T> type, T value) {
		this.attachments = new Attachment(type, value, this.attachments);
	}

	public final <T> @Nullable T attachment(Class<T> type) {
		for (Attachment next = this.attachments; next != null; next = next.earlier()) {
			if (next.type() == type) {
				return type.cast(next.value());
			}
		}
		return null;
	}

	/**
	 * Marks it failed, cancelled or paused, as the exception says. The first such mark
	 * stands.
	 */
	public final void fail(Throwable failure) {
		if (!isClosed()) {
			mark(Ending.of(failure, this));
		}
	}

	/** Marks it failed with a protocol's code. */
	public final void fail(String errorType) {
		mark(new Ending(Status.ERROR, Values.name(errorType), null, false));
	}

	/** Marks it failed with a protocol's code, and the exception behind it if known. */
	public final void fail(String errorType, @Nullable Throwable cause) {
		Ending seen = (cause != null) ? Ending.of(cause, this) : Ending.OK;
		Status status = seen.isFailure() ? seen.status() : Status.ERROR;
		mark(seen.paused() ? seen : new Ending(status, Values.name(errorType), cause, false));
	}

	/** Ends it as cancelled, unless its work was already complete. */
	public final void cancel() {
		if (!isComplete()) {
			mark(Ending.CANCELLED);
		}
		end();
	}

	/** Whether its span keeps attributes. If not, they need not be worked out. */
	public final boolean isRecording() {
		return this.span.isRecording();
	}

	/** Its observation, or the nearest one above; for Reactor's context. */
	public final Observation observation() {
		Boundary traced = traced();
		return (traced != null) ? traced.observation : Observation.NOOP;
	}

	/** Its span, or the nearest one above. */
	public final BoundarySpan span() {
		Boundary traced = traced();
		return (traced != null) ? traced.span : BoundarySpan.NONE;
	}

	/** What happens in it that is no boundary: retries, limits and decisions. */
	public final BoundaryEvents events() {
		return new BoundaryEvents(this);
	}

	/** A new boundary of the same kind with this one's own description. */
	abstract Boundary copy();

	abstract String spanName(boolean verbFirst);

	/** Writes its tags, beyond the owner. */
	abstract void writeTags(KeySink tags);

	/** Writes its attributes, beyond the common ones. */
	abstract void writeAttributes(KeySink attributes);

	/** Passes its facts to the runs above. */
	void publishFacts() {
	}

	/** A closed record is never amended, so a fact that comes after it is a gap. */
	final void countIfLate() {
		if (this.run != null && this.run.isClosed()) {
			this.engine.gaps.count("late_fact");
		}
	}

	/** Whether {@link #measure} has anything to record. */
	boolean hasMeters() {
		return true;
	}

	void measure(TagSet tags, Metrics.Series series) {
	}

	/** Called when it has its parent, to join an open boundary or set itself up. */
	void placed() {
	}

	/** Called when it has been measured, before its span ends. */
	void closed() {
	}

	/** Called last, also when it is discarded. */
	void released() {
	}

	@Nullable String operationName() {
		return this.kind.operationName();
	}

	/** Whether a retry reported for this operation means this boundary. */
	boolean isAttemptOf(String operation) {
		return this.name.equals(operation);
	}

	/** Whether all its work is done, so that a cancel loses nothing. */
	boolean isComplete() {
		return false;
	}

	/** The nearest boundary, from this one up, that has an observation. */
	final @Nullable Boundary traced() {
		Boundary boundary = this;
		while (boundary != null && boundary.observation.isNoop()) {
			boundary = boundary.parent;
		}
		return boundary;
	}

	/** A boundary has one or two, which a chain holds more cheaply than a map. */
	private record Attachment(Class<?> type, Object value, @Nullable Attachment earlier) {
	}

}
