package io.praval.internal.handoff;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

import io.praval.internal.boundary.Boundaries;
import io.praval.internal.boundary.HandoffBoundary;
import org.jspecify.annotations.Nullable;

/**
 * The messages of one call to a broker's listener, with a consumer span for each that is
 * a handoff. A lone message's consumer is current in the listener. In a batch none can
 * be, so each waits for {@code praval.receive} to take it, or else ends with the batch.
 */
public final class Arrivals {

	/**
	 * Shared between threads, since a listener may work through its batch in parallel.
	 */
	private static final Map<Key, HandoffBoundary> IN_BATCHES = new ConcurrentHashMap<>();

	private final Handoffs handoffs;

	private final Propagation propagation;

	private final List<Arrival> arrivals = new ArrayList<>(1);

	private int messages;

	private @Nullable ListenerScope scope;

	public Arrivals(Handoffs handoffs, Propagation propagation) {
		this.handoffs = handoffs;
		this.propagation = propagation;
	}

	static @Nullable HandoffBoundary takeFromBatch(Boundaries engine, @Nullable String id) {
		return IN_BATCHES.remove(new Key(engine, id));
	}

	/** Takes the next message, whether or not it is a handoff. */
	public void add(String system, String destination, HandoffHeaders headers) {
		if (headers.isHandoff()) {
			HandoffBoundary consumer = this.handoffs.consumer(headers.handoff(system, destination), headers);
			consumer.start();
			this.arrivals.add(new Arrival(this.messages, consumer, headers));
		}
		this.messages++;
	}

	/** Says that the listener is about to be called on this thread. */
	public void enter() {
		if (this.messages > 1) {
			this.arrivals.forEach(
					(arrival) -> arrival.offered = IN_BATCHES.putIfAbsent(arrival.key(), arrival.consumer) == null);
		}
		else if (!this.arrivals.isEmpty()) {
			this.scope = new ListenerScope(this.arrivals.get(0).consumer, this.arrivals.get(0).headers,
					this.propagation);
		}
	}

	/** Ends every consumer as the listener ended. */
	public void end(@Nullable Throwable failure) {
		Throwable cause = (failure != null) ? withoutWrapper(failure) : null;
		finish((arrival) -> {
			if (cause != null) {
				arrival.consumer.fail(cause);
			}
			arrival.consumer.end();
		});
	}

	/** Ends a batch that failed at one message: those after it were never handled. */
	public void failAt(int position, Throwable failure) {
		finish((arrival) -> {
			if (arrival.position == position || position < 0) {
				arrival.consumer.fail(failure);
			}
			else if (arrival.position > position) {
				arrival.consumer.cancel();
			}
			arrival.consumer.end();
		});
	}

	/** Ends every consumer as cancelled. */
	public void abandon() {
		finish((arrival) -> arrival.consumer.cancel());
	}

	private void finish(Consumer<Arrival> ending) {
		if (this.scope != null) {
			this.scope.close();
		}
		for (Arrival arrival : this.arrivals) {
			if (!arrival.offered || IN_BATCHES.remove(arrival.key(), arrival.consumer)) {
				ending.accept(arrival);
			}
		}
	}

	/** By name, because each library has its own, and Spring AMQP 4 moved it. */
	private static Throwable withoutWrapper(Throwable failure) {
		return (failure.getCause() != null
				&& failure.getClass().getName().endsWith(".ListenerExecutionFailedException")) ? failure.getCause()
						: failure;
	}

	private record Key(Boundaries engine, @Nullable String id) {
	}

	private static final class Arrival {

		final int position;

		final HandoffBoundary consumer;

		final HandoffHeaders headers;

		boolean offered;

		Arrival(int position, HandoffBoundary consumer, HandoffHeaders headers) {
			this.position = position;
			this.consumer = consumer;
			this.headers = headers;
		}

		Key key() {
			return new Key(this.consumer.engine(), this.consumer.handoff().id());
		}

	}

}
