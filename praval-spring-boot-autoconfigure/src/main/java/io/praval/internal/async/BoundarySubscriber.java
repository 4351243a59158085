package io.praval.internal.async;

import java.util.concurrent.Callable;

import io.micrometer.observation.contextpropagation.ObservationThreadLocalAccessor;
import io.praval.internal.boundary.ActiveBoundary;
import io.praval.internal.boundary.Boundary;
import io.praval.internal.boundary.BoundaryScope;
import io.praval.internal.boundary.RunBoundary;
import io.praval.internal.telemetry.BoundarySpan;
import org.reactivestreams.Publisher;
import org.reactivestreams.Subscription;
import reactor.core.CoreSubscriber;
import reactor.core.publisher.Operators;
import reactor.util.context.Context;

/**
 * One subscription inside a boundary. The source runs inside it, on this thread and
 * through Reactor's context; the subscriber runs outside it, and hears of the end only
 * after the boundary has ended.
 */
final class BoundarySubscriber<T> extends Operators.DeferredSubscription implements CoreSubscriber<T> {

	private final CoreSubscriber<? super T> actual;

	private final Boundary boundary;

	private final boolean single;

	private final Context context;

	private final Surroundings outside;

	private volatile boolean subscribed;

	/** Whether the single value has work of its own, with which the boundary ends. */
	private volatile boolean handedOn;

	private BoundarySubscriber(CoreSubscriber<? super T> actual, Boundary boundary, boolean single) {
		this.actual = actual;
		this.boundary = boundary;
		this.single = single;
		this.outside = Surroundings.ofThread(boundary.engine());
		Context withRun = actual.currentContext().put(ActiveBoundary.KEY, boundary);
		this.context = boundary.observation().isNoop() ? withRun
				: withRun.put(ObservationThreadLocalAccessor.KEY, boundary.observation());
	}

	static <T> void subscribe(Publisher<? extends T> source, CoreSubscriber<? super T> actual,
			Subscriptions subscriptions, boolean single) {
		Context context = actual.currentContext();
		Boundary boundary = subscriptions.next(context.getOrDefault(ActiveBoundary.KEY, null),
				context.getOrDefault(ObservationThreadLocalAccessor.KEY, null));
		if (!single) {
			boundary.streaming();
		}
		new BoundarySubscriber<T>(actual, boundary, single).subscribeTo(source);
	}

	private void subscribeTo(Publisher<? extends T> source) {
		// The first request waits for the source, so both are served in one scope.
		this.actual.onSubscribe(this);
		this.subscribed = true;
		try (BoundaryScope scope = this.boundary.open()) {
			source.subscribe(this);
		}
		catch (Throwable ex) {
			this.boundary.fail(ex);
			this.boundary.end();
			throw ex;
		}
	}

	@Override
	public Context currentContext() {
		return this.context;
	}

	@Override
	public void onSubscribe(Subscription subscription) {
		set(subscription);
	}

	@Override
	public void request(long count) {
		if (!this.subscribed || !this.boundary.isOpen()) {
			super.request(count);
			return;
		}
		try (BoundaryScope scope = this.boundary.open()) {
			super.request(count);
		}
	}

	@Override
	public void cancel() {
		try {
			super.cancel();
		}
		finally {
			if (!this.handedOn) {
				this.boundary.cancel();
			}
		}
	}

	@Override
	public void onNext(T value) {
		if (this.single && hasWorkToFollow(value)) {
			this.handedOn = true;
			this.boundary.use();
			try (BoundarySpan.Restore restore = leave()) {
				this.actual.onNext(this.boundary.call(() -> value));
			}
			return;
		}
		if (this.single) {
			this.boundary.result(value);
			this.boundary.end();
		}
		else {
			this.boundary.chunk(value);
		}
		try (BoundarySpan.Restore restore = leave()) {
			this.actual.onNext(value);
		}
	}

	@Override
	public void onError(Throwable failure) {
		this.boundary.fail(failure);
		this.boundary.end();
		try (BoundarySpan.Restore restore = leave()) {
			this.actual.onError(failure);
		}
	}

	@Override
	public void onComplete() {
		if (!this.handedOn) {
			this.boundary.end();
		}
		try (BoundarySpan.Restore restore = leave()) {
			this.actual.onComplete();
		}
	}

	/**
	 * A run's value may be its answer still to come, as a streamed body is. Anything else
	 * that merely looks like work may never be asked for.
	 */
	private boolean hasWorkToFollow(T value) {
		return this.boundary instanceof RunBoundary && this.boundary.isOpen()
				&& this.boundary.engine().followerOf(value) != null
				&& (value instanceof Publisher || !(value instanceof Callable));
	}

	private BoundarySpan.Restore leave() {
		ActiveBoundary thread = ActiveBoundary.ofThread();
		Boundary active = thread.current();
		return (active != null && active.isWithin(this.boundary)) ? this.outside.reinstateOnDemand(thread)
				: BoundarySpan.Restore.NOTHING;
	}

}
