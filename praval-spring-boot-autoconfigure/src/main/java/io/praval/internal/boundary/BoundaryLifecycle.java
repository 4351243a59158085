package io.praval.internal.boundary;

import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;

import io.praval.execution.ExecutionObservation.Status;
import io.praval.internal.telemetry.SpanRequest.Local;
import io.praval.observation.PravalObservationDocumentation;
import org.jspecify.annotations.Nullable;

/**
 * A boundary's way from new to closed. It may be pending first, while its method
 * assembles a lazy result, and it may be ending for a time, while it waits for work below
 * it. It closes once, whichever thread comes first.
 */
public abstract sealed class BoundaryLifecycle extends BoundaryNode permits Boundary {

	/** The error type of a boundary that outlived {@code praval.run.max-duration}. */
	static final String MAX_DURATION_EXCEEDED = "max_duration_exceeded";

	/** The scope of the call that is running a pending boundary's body. */
	@Nullable BoundaryScope pendingScope;

	/**
	 * Whether it only stands in for an open boundary, and so has no telemetry of its own.
	 */
	boolean joined;

	long startNanos;

	long durationNanos;

	/**
	 * Added to a {@code nanoTime}, gives the wall clock. A tree shares one, to stay in
	 * order.
	 */
	long epochOffset;

	Ending ending = Ending.OK;

	/** What few boundaries have, kept apart so that the rest stay small. */
	private @Nullable Details details;

	private volatile State state = State.NEW;

	private boolean used;

	/** Whether its start was the first work in its parent. */
	private boolean firstInParent;

	private boolean watched;

	private final int hash = ThreadLocalRandom.current().nextInt();

	BoundaryLifecycle(Boundaries engine, PravalObservationDocumentation kind, String name) {
		super(engine, kind, name);
	}

	/** Before the start: says when it really began, by {@code System.nanoTime()}. */
	public final void startedAt(long nanoTime) {
		this.startNanos = nanoTime;
	}

	/** Before the end: says when it really ended, by {@code System.nanoTime()}. */
	public final void endedAt(long nanoTime) {
		this.durationNanos = Math.max(1, nanoTime - this.startNanos);
	}

	/**
	 * Ends it. A run or model request closes only when what it must wait for has closed.
	 */
	public final void end() {
		synchronized (this) {
			if (this.state != State.OPEN) {
				return;
			}
			this.state = isWaiting() ? State.ENDING : State.CLOSED;
			if (this.state == State.ENDING) {
				watch();
				return;
			}
		}
		BoundaryTelemetry.close(self());
	}

	/**
	 * Says that the work ends with this future, which a run waits for once it is done.
	 */
	public final void endsWith(Future<?> future) {
		details().future = future;
		BoundaryTelemetry.announce(self());
	}

	/**
	 * Drops a boundary whose call only assembled a lazy result.
	 * @return false if the call did traced work, so that the boundary must stay
	 */
	public final boolean discardIfUnused() {
		State before;
		synchronized (this) {
			before = this.state;
			// A run would wait for an entry that joined it, and nobody may ever
			// subscribe.
			boolean joinedRun = this.joined && this instanceof RunBoundary;
			if ((this.used && !joinedRun) || this.ending != Ending.OK) {
				return false;
			}
			this.state = State.CLOSED;
		}
		if (before == State.OPEN) {
			BoundaryTelemetry.discard(self());
			if (!this.used) {
				undoStart();
			}
		}
		return true;
	}

	/** It was no work after all, so it leaves its parent and its run as it found them. */
	void undoStart() {
		if (this.parent == null) {
			return;
		}
		if (this.firstInParent) {
			((BoundaryLifecycle) this.parent).used = false;
		}
		if (self().attempt > 1 && this.parent.run != null) {
			this.parent.run.facts.expectAttempt(this.name, self().attempt);
		}
	}

	/** Says that there is work in it. If it is pending, it starts, as of its call. */
	public final void use() {
		if (this.state == State.PENDING) {
			startPending();
		}
		this.used = true;
	}

	private synchronized void startPending() {
		if (this.state == State.PENDING && !this.used) {
			// Set first, because starting runs handlers, which may come back here.
			this.used = true;
			begin();
			if (this.pendingScope != null) {
				this.pendingScope.enterStarted();
			}
		}
	}

	/** Whether it has started and has not closed. */
	public final boolean isOpen() {
		return this.state == State.OPEN || this.state == State.ENDING;
	}

	/** Whether it has started and its own work has not ended. */
	final boolean isWorking() {
		return this.state == State.OPEN;
	}

	/** Whether its method's body is running, and has done no traced work yet. */
	public final boolean isPending() {
		return this.state == State.PENDING;
	}

	final long endEpochNanos() {
		return this.startNanos + this.durationNanos + this.epochOffset;
	}

	final boolean isClosed() {
		return this.state == State.CLOSED;
	}

	/** Whether it has not been called or started. */
	public final boolean isNew() {
		return this.state == State.NEW;
	}

	public final Status status() {
		return this.ending.status();
	}

	public final @Nullable String errorType() {
		return this.ending.errorType();
	}

	@Override
	public final boolean equals(@Nullable Object other) {
		return this == other;
	}

	/** Random rather than the identity hash, whose first use costs a call into the VM. */
	@Override
	public final int hashCode() {
		return this.hash;
	}

	/** Called on the caller's thread, before it has a place. */
	void prepare() {
	}

	/** Called when its span has started. */
	void started() {
	}

	/** Whether a run that has ended must wait for it, to have its facts. */
	boolean mustBeAwaited() {
		Future<?> future = (this.details != null) ? this.details.future : null;
		return future != null && future.isDone();
	}

	/** Gives it its parent; and starts it, unless it is to wait for work in its body. */
	final void enter(@Nullable Boundary ambient, boolean pending) {
		if (this.state != State.NEW) {
			return;
		}
		if (this.placement == Local.AMBIENT) {
			this.parent = ambient;
		}
		if (this.startNanos == 0) {
			this.startNanos = System.nanoTime();
		}
		prepare();
		if (pending) {
			this.state = State.PENDING;
		}
		else {
			begin();
		}
	}

	private void begin() {
		if (this.parent != null) {
			this.firstInParent = !((BoundaryLifecycle) this.parent).used;
			this.parent.use();
		}
		BoundaryTelemetry.start(self());
		this.state = State.OPEN;
		started();
		if (this.details != null && this.details.input != null) {
			BoundaryContent.input(self(), this.details.input);
		}
	}

	/**
	 * Puts it under {@code praval.run.max-duration}, since no call on a thread will end
	 * it.
	 */
	final synchronized void watch() {
		if (!this.watched && !this.joined && this.state != State.CLOSED) {
			this.watched = true;
			this.engine.open.add(self());
		}
	}

	final void unwatch() {
		if (this.watched) {
			this.engine.open.remove(self());
		}
	}

	/**
	 * Closes it although its work, or work that it waits for, has not ended.
	 * @param stuckSince the {@code nanoTime} by which the work that closes with it had
	 * begun
	 */
	final void abandon(Status status, long stuckSince) {
		for (Boundary child : awaitedNow()) {
			if (stuckSince - child.startNanos >= 0) {
				child.abandon(status, stuckSince);
			}
		}
		synchronized (this) {
			if (!isOpen()) {
				return;
			}
			if (this.state == State.OPEN) {
				mark(new Ending(status, (status == Status.TIMEOUT) ? MAX_DURATION_EXCEEDED : null, null, false));
			}
			this.state = State.CLOSED;
		}
		BoundaryTelemetry.close(self());
	}

	final synchronized void await(Boundary descendant) {
		if (this.state != State.CLOSED) {
			details().awaited().add(descendant);
		}
	}

	final void descendantClosed(Boundary descendant) {
		synchronized (this) {
			if (this.details == null || !this.details.stopAwaiting(descendant) || this.state != State.ENDING
					|| isWaiting()) {
				return;
			}
			this.state = State.CLOSED;
		}
		BoundaryTelemetry.close(self());
	}

	private boolean isWaiting() {
		return this.details != null && this.details.isWaiting();
	}

	private synchronized List<Boundary> awaitedNow() {
		return (this.details != null) ? List.copyOf(this.details.awaited()) : List.of();
	}

	/** Once it has ended its status stands, even while it waits for work below it. */
	final synchronized void mark(Ending ending) {
		if (this.ending == Ending.OK && this.state != State.ENDING && this.state != State.CLOSED) {
			this.ending = ending;
		}
	}

	final synchronized Details details() {
		if (this.details == null) {
			this.details = new Details();
		}
		return this.details;
	}

	final @Nullable Details detailsIfAny() {
		return this.details;
	}

	private Boundary self() {
		return (Boundary) this;
	}

	private enum State {

		NEW, PENDING, OPEN, ENDING, CLOSED

	}

}
