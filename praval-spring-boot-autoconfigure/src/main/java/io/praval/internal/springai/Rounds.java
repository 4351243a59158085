package io.praval.internal.springai;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;

import io.praval.internal.boundary.Boundary;
import io.praval.internal.boundary.ModelBoundary;
import org.jspecify.annotations.Nullable;

import org.springframework.ai.chat.messages.AssistantMessage.ToolCall;
import org.springframework.ai.chat.metadata.Usage;
import org.springframework.ai.chat.prompt.ChatOptions;

/** What the rounds directly under one boundary must know of each other. */
final class Rounds {

	/** Only a loop that is left early leaves entries behind; these bound them. */
	private static final int MAX_CALLS = 1024;

	private static final int MAX_LOOPS = 1024;

	/** Whether the boundary is a blocking {@code ChatClient} request. */
	final boolean blocking;

	/** What the request gave as its memory's id. */
	final @Nullable Object conversation;

	/** The provider calls begun here, by whichever adapter or API. */
	final AtomicInteger exchanges = new AtomicInteger();

	/** See {@link Tap#quiet}. */
	boolean quiet;

	volatile @Nullable Round latest;

	/**
	 * Whether an advisor's observation was a no-op, which hides the request from its
	 * tools.
	 */
	volatile boolean hidden;

	private final Deque<Requested> requested = new ArrayDeque<>(4);

	private final Map<ChatOptions, Usage> usageSoFar = new IdentityHashMap<>(2);

	private Rounds(boolean blocking, @Nullable Object conversation) {
		this.blocking = blocking;
		this.conversation = conversation;
	}

	static Rounds forTurn(ModelBoundary turn, boolean blocking, @Nullable Object conversation) {
		Rounds rounds = new Rounds(blocking, conversation);
		turn.attach(Turned.class, new Turned(rounds));
		return rounds;
	}

	/** Null unless the boundary is a {@code ChatClient} request. */
	static @Nullable Rounds ofTurn(Boundary boundary) {
		Turned turned = (boundary instanceof ModelBoundary) ? boundary.attachment(Turned.class) : null;
		return (turned != null) ? turned.rounds() : null;
	}

	static Rounds under(Boundary parent) {
		Rounds rounds = ofTurn(parent);
		if (rounds != null) {
			return rounds;
		}
		synchronized (parent) {
			rounds = parent.attachment(Rounds.class);
			if (rounds == null) {
				rounds = new Rounds(false, null);
				parent.attach(Rounds.class, rounds);
			}
			return rounds;
		}
	}

	synchronized void request(ToolCall call, @Nullable ChatOptions options) {
		if (this.requested.size() == MAX_CALLS) {
			this.requested.removeFirst();
		}
		this.requested.add(new Requested(call, options));
	}

	/** Removes the first call that was asked for, has not run and matches. */
	synchronized @Nullable Requested take(Predicate<ToolCall> match) {
		for (Iterator<Requested> calls = this.requested.iterator(); calls.hasNext();) {
			Requested next = calls.next();
			if (match.test(next.call())) {
				calls.remove();
				return next;
			}
		}
		return null;
	}

	/**
	 * A model that runs the tool loop itself uses one options object for all its rounds.
	 */
	synchronized void carry(ChatOptions loop, Usage usage) {
		if (this.usageSoFar.size() == MAX_LOOPS) {
			this.usageSoFar.clear();
		}
		this.usageSoFar.put(loop, usage);
	}

	synchronized @Nullable Usage takeCarried(@Nullable ChatOptions loop) {
		return this.usageSoFar.remove(loop);
	}

	record Requested(ToolCall call, @Nullable ChatOptions options) {
	}

	private record Turned(Rounds rounds) {
	}

}
