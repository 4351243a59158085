package io.praval.internal.springai;

import io.micrometer.observation.Observation;
import io.praval.internal.boundary.Boundary;
import io.praval.internal.telemetry.BoundarySpan;
import org.jspecify.annotations.Nullable;

/**
 * Ties one of Spring AI's observations to the boundary that stands for it. This plain
 * form has no boundary of its own: it lends its parent's, as an advisor needs.
 */
class Tap {

	/** Marks an observation whose span we took, even if it then got no tap. */
	static final String CLAIMED = "praval.claimed";

	final Boundary boundary;

	/** Whether the work is done inside the observation's first scope. */
	final boolean blocking;

	/**
	 * Whether its scopes are left alone. Reactor opens one for every chunk in every
	 * advisor; unless it propagates context everywhere, only an advisor of the
	 * application's could use the span there.
	 */
	boolean quiet;

	private boolean entered;

	Tap(Boundary boundary, boolean blocking) {
		this.boundary = boundary;
		this.blocking = blocking;
	}

	static @Nullable Tap of(Observation.ContextView context) {
		return context.get(Tap.class);
	}

	static boolean isClaimed(Observation.ContextView context) {
		return of(context) != null || context.containsKey(CLAIMED);
	}

	/** Whether the next scope is the one in which a blocking call does its work. */
	final boolean isAboutToWork() {
		return this.blocking && !this.entered;
	}

	/** Makes the boundary current, for one of the observation's scopes. */
	final BoundarySpan.Restore enter() {
		if (isAboutToWork()) {
			this.entered = true;
			return enterWork();
		}
		// Context propagation opened this one. It closes only the innermost scope, so no
		// other may be opened inside it.
		return this.boundary.span().makeCurrent();
	}

	BoundarySpan.Restore enterWork() {
		return BoundarySpan.Restore.NOTHING;
	}

	void fail(Throwable failure) {
	}

	void stop() {
	}

}
