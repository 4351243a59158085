package io.praval.internal.async;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

import io.praval.internal.boundary.ActiveBoundary;
import io.praval.internal.boundary.Boundary;
import org.jspecify.annotations.Nullable;

/**
 * Finds the subscription that a report is about, since the lambdas of a publisher hold
 * one operation for all of them. It is the one that the thread is in, or else the only
 * one under way, or else the one whose signal the thread delivers next: a callback such
 * as {@code doOnNext} runs just ahead of its signal.
 */
public final class Reports implements SubscriptionListener {

	private static final int MAX_WAITING_PER_THREAD = 64;

	private final SubscriptionListener listener;

	private final Set<Boundary> underWay = new HashSet<>();

	private final Map<Thread, List<Consumer<Boundary>>> waiting = new HashMap<>();

	private volatile boolean subscribed;

	private volatile boolean anyWaiting;

	public Reports(SubscriptionListener listener) {
		this.listener = listener;
	}

	@Override
	public void subscribed(Boundary boundary) {
		this.subscribed = true;
		this.listener.subscribed(boundary);
	}

	/** The subscription that this thread is known to work for. */
	public @Nullable Boundary current() {
		if (!this.subscribed) {
			return null;
		}
		for (Boundary held = ActiveBoundary.peek(); held != null; held = held.parent()) {
			if (held.attachment(SubscriptionListener.class) == this) {
				return held;
			}
		}
		synchronized (this) {
			return (this.underWay.size() == 1) ? this.underWay.iterator().next() : null;
		}
	}

	/**
	 * Passes a report to its subscription, now or with that one's next signal.
	 * @return false if none is under way
	 */
	public boolean deliver(Consumer<Boundary> report) {
		Boundary known = current();
		if (known != null) {
			report.accept(known);
		}
		return known != null || (this.subscribed && hold(report));
	}

	private synchronized boolean hold(Consumer<Boundary> report) {
		if (this.underWay.isEmpty()) {
			return false;
		}
		List<Consumer<Boundary>> reports = this.waiting.computeIfAbsent(Thread.currentThread(),
				(thread) -> new ArrayList<>());
		if (reports.size() == MAX_WAITING_PER_THREAD) {
			reports.remove(0);
			lost(this.underWay.iterator().next());
		}
		reports.add(report);
		this.anyWaiting = true;
		return true;
	}

	synchronized void begin(Boundary subscription) {
		this.underWay.add(subscription);
	}

	/** Called on a signal's thread, before the subscription hears of it. */
	void signal(Boundary subscription) {
		if (this.anyWaiting) {
			claim().forEach((report) -> report.accept(subscription));
		}
	}

	private synchronized List<Consumer<Boundary>> claim() {
		List<Consumer<Boundary>> reports = this.waiting.remove(Thread.currentThread());
		this.anyWaiting = !this.waiting.isEmpty();
		return (reports != null) ? reports : List.of();
	}

	synchronized void finish(Boundary subscription) {
		if (this.underWay.remove(subscription) && this.underWay.isEmpty()) {
			this.waiting.values().forEach((reports) -> reports.forEach((report) -> lost(subscription)));
			this.waiting.clear();
			this.anyWaiting = false;
		}
	}

	private static void lost(Boundary subscription) {
		subscription.engine()
			.gaps()
			.explain("report_unclaimed",
					() -> "A report to an operation was dropped: its publisher had several subscriptions at once, and the reporting thread was in none. Set spring.reactor.context-propagation=auto, or put the call inside Flux.defer.");
	}

}
