package io.praval.internal.langchain4j;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.WeakHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

import dev.langchain4j.internal.CurrentInvocation;
import dev.langchain4j.invocation.InvocationContext;
import io.praval.internal.boundary.Boundary;
import io.praval.internal.boundary.ModelBoundary;
import org.jspecify.annotations.Nullable;

/**
 * One call of an AI service, whose rounds and tools may run on any thread. Its model
 * request opens with the first round, after retrieval, and never for a stream that nobody
 * starts.
 */
final class Turn {

	/** Weak, because a stream that is never started fires no last event. */
	private static final Map<UUID, Turn> OPEN = Collections.synchronizedMap(new WeakHashMap<>());

	private final Boundary parent;

	private final int maxToolRounds;

	private volatile @Nullable ModelBoundary request;

	/** The latest retrieval or wrapper model's call, whose work may change threads. */
	private volatile @Nullable Boundary awaited;

	/** Boundaries that returned this turn's stream, innermost first. */
	private final List<Boundary> followers = new CopyOnWriteArrayList<>();

	private Turn(Boundary parent, int maxToolRounds) {
		this.parent = parent;
		this.maxToolRounds = maxToolRounds;
	}

	static void begin(InvocationContext invocation, Boundary parent, int maxToolRounds) {
		OPEN.put(invocation.invocationId(), new Turn(parent, maxToolRounds));
	}

	static void end(InvocationContext invocation, Consumer<Turn> ending) {
		Turn turn = OPEN.remove(invocation.invocationId());
		if (turn != null) {
			ending.accept(turn);
		}
	}

	/** The turn that LangChain4j says this thread is working for. */
	static @Nullable Turn current() {
		return of(CurrentInvocation.invocationId());
	}

	static @Nullable Turn of(@Nullable UUID invocationId) {
		return (invocationId != null) ? OPEN.get(invocationId) : null;
	}

	/** Makes the boundary end with the turn, unless that has ended or is not traced. */
	static boolean follow(UUID invocationId, Boundary boundary) {
		synchronized (OPEN) {
			Turn turn = OPEN.get(invocationId);
			return turn != null && turn.followers.add(boundary);
		}
	}

	/** The model request that the next round belongs to. */
	synchronized Boundary request(boolean streaming) {
		if (ChatCalls.isInRequest(this.parent)) {
			return this.parent;
		}
		ModelBoundary opened = this.request;
		if (opened == null) {
			opened = ChatCalls.request(this.parent, streaming);
			opened.maxToolRounds(this.maxToolRounds);
			opened.start();
			this.request = opened;
		}
		return opened;
	}

	/** What the turn's tools and memory operations go under. */
	Boundary holder() {
		return Objects.requireNonNullElse(this.request, this.parent);
	}

	/** What goes above the work of a thread that has no boundary. */
	Boundary innermost() {
		Boundary step = this.awaited;
		return (step != null && step.isOpen()) ? step : this.parent;
	}

	void awaits(Boundary step) {
		this.awaited = step;
	}

	void limitReached() {
		holder().events().limitReached("tool_rounds", this.maxToolRounds);
	}

	void complete(@Nullable Object result) {
		this.followers.forEach((follower) -> follower.result(Messages.answerIn(result)));
		endAll(Boundary::end);
	}

	void fail(Throwable failure) {
		endAll((boundary) -> LangChain4jAdapter.end(boundary, failure));
	}

	void cancel() {
		endAll(Boundary::cancel);
	}

	private synchronized @Nullable Boundary openedRequest() {
		return this.request;
	}

	private void endAll(Consumer<Boundary> ending) {
		Boundary opened = openedRequest();
		if (opened != null) {
			ending.accept(opened);
		}
		this.followers.forEach(ending);
	}

}
