package io.praval.internal.retry;

import java.time.Duration;
import java.util.concurrent.CompletionStage;

import io.praval.internal.async.Carrier;
import io.praval.internal.boundary.Boundary;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;

import org.springframework.aop.ProxyMethodInvocation;

/**
 * The attempts of one call of a retried method. Every library repeats a call by cloning
 * its invocation, and clones share their attributes, which is where this is kept.
 */
final class Attempts {

	private static final String KEY = Attempts.class.getName();

	private String label;

	private int started;

	private int ended;

	private long endedAt;

	private @Nullable Throwable failure;

	private @Nullable CompletionStage<?> stage;

	private @Nullable Boundary caller;

	private @Nullable Carrier carrier;

	/** A retry that had no boundary round it, until the next attempt's own takes it. */
	private @Nullable FailedAttempt unreported;

	private Attempts(String label) {
		this.label = label;
	}

	static Attempts of(ProxyMethodInvocation invocation) {
		Attempts attempts = find(invocation);
		if (attempts == null) {
			attempts = new Attempts(invocation.getMethod().getName());
			invocation.setUserAttribute(KEY, attempts);
		}
		return attempts;
	}

	static @Nullable Attempts find(MethodInvocation invocation) {
		return (invocation instanceof ProxyMethodInvocation proxied) ? (Attempts) proxied.getUserAttribute(KEY) : null;
	}

	/** Keeps the caller's context at the first attempt: later ones may be on a timer. */
	synchronized @Nullable Carrier carrier() {
		if (this.started == 0) {
			this.carrier = Carrier.capture();
		}
		return this.carrier;
	}

	/** Starts an attempt, which shows that the one before it is being repeated. */
	void start(@Nullable Boundary caller) {
		FailedAttempt repeated;
		synchronized (this) {
			if (!isBetween() && this.stage != null) {
				// It is done, or there would be no next attempt, so this runs at once.
				endWith(this.stage);
			}
			Duration backoff = isBetween() ? Duration.ofNanos(System.nanoTime() - this.endedAt) : null;
			repeated = (this.started > 0) ? new FailedAttempt(this.label, this.started, this.failure, backoff) : null;
			this.started++;
			this.failure = null;
			this.caller = caller;
			if (caller == null && repeated != null) {
				this.unreported = repeated;
			}
		}
		if (repeated != null) {
			repeated.reportIn(caller);
		}
	}

	/**
	 * A publisher can be subscribed to many times; only after a failure is that a retry.
	 * A timer's thread knows no caller, so the last one that was known stands.
	 */
	void subscribe(@Nullable Boundary known) {
		Boundary caller;
		synchronized (this) {
			caller = (known != null) ? known : this.caller;
			if (this.failure == null) {
				this.started = 0;
				this.ended = 0;
			}
		}
		start(caller);
	}

	/** Tells of the boundary that the method's body runs in, which may be its own. */
	void inside(@Nullable Boundary boundary) {
		FailedAttempt repeated;
		synchronized (this) {
			if (boundary == null || boundary == this.caller) {
				return;
			}
			this.label = boundary.name();
			repeated = this.unreported;
			this.unreported = null;
		}
		if (repeated != null) {
			boundary.attempt(repeated.number() + 1);
			repeated.reportIn(boundary);
		}
	}

	synchronized void end(@Nullable Throwable failure) {
		this.ended = this.started;
		this.endedAt = System.nanoTime();
		this.failure = failure;
	}

	/**
	 * Ends the attempt with its future. A future runs its dependents newest first, so the
	 * library may start the next attempt before this one is told.
	 */
	void endWith(CompletionStage<?> stage) {
		int attempt;
		synchronized (this) {
			this.stage = stage;
			attempt = this.started;
		}
		stage.whenComplete((value, thrown) -> {
			synchronized (this) {
				if (this.started == attempt) {
					end(thrown);
				}
			}
		});
	}

	/** Whether the library has the call, after an attempt that ended so. */
	synchronized boolean hasJustEndedWith(@Nullable Throwable failure) {
		return isBetween() && this.failure == failure;
	}

	/** Whether one attempt has ended and no other has started. */
	private boolean isBetween() {
		return this.ended == this.started;
	}

}
