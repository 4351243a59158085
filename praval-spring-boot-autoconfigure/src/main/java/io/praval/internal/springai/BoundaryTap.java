package io.praval.internal.springai;

import java.util.concurrent.atomic.AtomicBoolean;

import io.praval.internal.boundary.ActiveBoundary;
import io.praval.internal.boundary.Boundary;
import io.praval.internal.telemetry.BoundarySpan;

/** A tap with a boundary of its own, which ends once. */
abstract class BoundaryTap extends Tap {

	private final AtomicBoolean ended = new AtomicBoolean();

	BoundaryTap(Boundary boundary, boolean blocking) {
		super(boundary, blocking);
	}

	/**
	 * Starts a boundary, below the thread's current span if that is within its parent.
	 */
	static void start(Boundary boundary, Boundary parent, boolean blocking) {
		if (parent != ActiveBoundary.peek()) {
			boundary.under(parent);
		}
		if (blocking) {
			boundary.startInCall();
		}
		else {
			boundary.start();
		}
	}

	@Override
	final BoundarySpan.Restore enterWork() {
		return this.boundary.open()::close;
	}

	@Override
	void fail(Throwable failure) {
		if (!isEnded()) {
			this.boundary.fail(failure);
		}
		if (!this.blocking) {
			// A stream's observation stops only after its subscriber has had the error.
			stop();
		}
	}

	@Override
	final void stop() {
		end(this::read);
	}

	/** Tells the boundary what the observation knows at its end. */
	abstract void read();

	final void end(Runnable reading) {
		try {
			// Whoever comes second waits: a round's tools need the call ids that it is
			// reading.
			synchronized (this) {
				if (this.ended.compareAndSet(false, true)) {
					reading.run();
				}
			}
		}
		finally {
			this.boundary.end();
		}
	}

	final boolean isEnded() {
		return this.ended.get();
	}

	/**
	 * Whether the observation now starting is for a blocking call. Spring AI 1.1 does not
	 * say so, but only blocking calls go through {@code Observation.observe}.
	 */
	static boolean startsInObserve() {
		return StackWalker.getInstance()
			.walk((frames) -> frames
				.dropWhile((frame) -> !isMicrometer(frame) || !frame.getMethodName().equals("start"))
				.takeWhile(BoundaryTap::isMicrometer)
				.anyMatch((frame) -> frame.getMethodName().startsWith("observe")));
	}

	private static boolean isMicrometer(StackWalker.StackFrame frame) {
		return frame.getClassName().startsWith("io.micrometer.observation.");
	}

}
