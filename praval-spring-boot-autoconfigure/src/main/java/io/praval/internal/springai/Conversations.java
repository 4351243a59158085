package io.praval.internal.springai;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

import io.praval.internal.boundary.Boundary;
import io.praval.internal.boundary.RunBoundary;
import org.jspecify.annotations.Nullable;

/** What a chat memory's id says about the run. */
final class Conversations {

	/** Spring AI 1.1's id for a conversation that was given none. */
	private static final String DEFAULT = "default";

	/**
	 * Streaming requests by conversation. A memory advisor stores the answer on a thread
	 * that has no context, and the id is all that it passes on.
	 */
	private static final Map<String, List<Boundary>> STREAMING = new ConcurrentHashMap<>();

	private Conversations() {
	}

	static void adopt(Boundary boundary, @Nullable Object id) {
		RunBoundary run = boundary.run();
		if (run != null && !DEFAULT.equals(id)) {
			run.adoptConversationId(id);
		}
	}

	static void streaming(@Nullable Object id, Boundary turn) {
		if (id != null) {
			STREAMING.merge(id.toString(), List.of(turn),
					(open, added) -> Stream.concat(open.stream(), added.stream()).toList());
		}
	}

	static void streamed(@Nullable Object id, Boundary turn) {
		if (id != null) {
			STREAMING.computeIfPresent(id.toString(),
					(key, open) -> (open.size() == 1) ? null : open.stream().filter((other) -> other != turn).toList());
		}
	}

	/**
	 * What work on a conversation's memory belongs under: its one streaming request,
	 * unless the thread is in something else.
	 */
	static @Nullable Boundary owner(@Nullable String id, @Nullable Boundary current) {
		List<Boundary> open = (id != null) ? STREAMING.get(id) : null;
		Boundary turn = (open != null && open.size() == 1) ? open.get(0) : null;
		return (turn != null && (current == null || turn.isWithin(current))) ? turn : current;
	}

}
