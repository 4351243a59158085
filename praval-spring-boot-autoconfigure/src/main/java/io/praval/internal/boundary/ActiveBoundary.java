package io.praval.internal.boundary;

import io.praval.internal.Text;
import io.praval.observation.PravalKey;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;

/**
 * The innermost boundary on a thread, and through it the active run. It has a
 * thread-local of its own because a no-op observation hides its ancestors.
 */
public final class ActiveBoundary {

	/**
	 * The key under which context propagation and Reactor's context carry the boundary.
	 */
	public static final String KEY = "praval.boundary";

	private static final String MDC_RUN = PravalKey.RUN_ID.asString();

	private static final String MDC_CONVERSATION = PravalKey.RUN_CONVERSATION_ID.asString();

	private static final String MDC_AGENT = PravalKey.AGENT_NAME.asString();

	private static final ThreadLocal<ActiveBoundary> THREADS = ThreadLocal.withInitial(ActiveBoundary::new);

	private @Nullable Boundary boundary;

	/** The boundary whose ids the MDC has. A pending boundary has none yet. */
	private @Nullable Boundary logged;

	/** Whether a boundary's own scope is calling the observation handlers just now. */
	boolean notifyingHandlers;

	/** Completes a switch that {@link #setOnDemand} began. */
	private @Nullable Runnable completion;

	private ActiveBoundary() {
	}

	/** The current boundary, for work that belongs to it. A pending one starts now. */
	public static @Nullable Boundary get() {
		Boundary boundary = forNewWork();
		if (boundary != null) {
			boundary.use();
		}
		return boundary;
	}

	/** The current boundary, for work that is about to begin. A pending one stays so. */
	public static @Nullable Boundary forNewWork() {
		ActiveBoundary thread = THREADS.get();
		thread.complete();
		return thread.boundary;
	}

	/** The current boundary, left as it is. */
	public static @Nullable Boundary peek() {
		return THREADS.get().boundary;
	}

	/** The current run, or null outside one. */
	public static @Nullable RunBoundary run() {
		Boundary boundary = get();
		return (boundary != null) ? boundary.run() : null;
	}

	/** Replaces the current boundary, but neither the span nor the observation. */
	public static void set(@Nullable Boundary boundary) {
		THREADS.get().switchTo(boundary);
	}

	/**
	 * Replaces the current boundary alone, and runs the completion before any new work.
	 * @return the completion that this one replaces
	 */
	public @Nullable Runnable setOnDemand(@Nullable Boundary boundary, @Nullable Runnable completion) {
		Runnable earlier = this.completion;
		this.boundary = boundary;
		this.completion = completion;
		return earlier;
	}

	/** Whether the scope being opened or closed has already dealt with its span. */
	public static boolean isNotifyingHandlers() {
		return THREADS.get().notifyingHandlers;
	}

	/** This thread's state, for several steps with one look-up. */
	public static ActiveBoundary ofThread() {
		return THREADS.get();
	}

	void complete() {
		if (this.completion != null) {
			this.completion.run();
		}
	}

	public @Nullable Boundary current() {
		return this.boundary;
	}

	public void switchTo(@Nullable Boundary next) {
		this.boundary = next;
		if (next != null && next.isPending()) {
			return;
		}
		Boundary previous = this.logged;
		this.logged = (next != null && next.run() != null) ? next : null;
		if (previous == null ? this.logged != null : this.logged == null || !previous.actsAs(this.logged)) {
			writeMdc(this.logged);
		}
	}

	/** Writes the MDC again, after the run has learnt its conversation. */
	void refresh() {
		if (this.logged != null) {
			writeMdc(this.logged);
		}
	}

	private static void writeMdc(@Nullable Boundary boundary) {
		writeMdc(MDC_RUN, (boundary != null) ? boundary.runId() : null);
		writeMdc(MDC_CONVERSATION, (boundary != null) ? boundary.conversationId() : null);
		writeMdc(MDC_AGENT, (boundary != null) ? boundary.actorName() : null);
	}

	private static void writeMdc(String key, @Nullable String value) {
		if (value != null) {
			MDC.put(key, MDC_RUN.equals(key) ? value : Text.line(value));
		}
		else {
			MDC.remove(key);
		}
	}

}
