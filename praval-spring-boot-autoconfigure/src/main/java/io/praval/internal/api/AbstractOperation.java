package io.praval.internal.api;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

import io.praval.Operation;
import io.praval.internal.async.Reports;
import io.praval.internal.async.SubscriptionListener;
import io.praval.internal.boundary.Boundary;
import io.praval.internal.boundary.BoundaryScope;
import org.jspecify.annotations.Nullable;

/**
 * What all operations share. An operation only describes a boundary and passes on what it
 * is told; with Praval off it has none, and just runs the work.
 *
 * @param <S> the public type of the operation
 * @param <B> its kind of boundary
 */
abstract class AbstractOperation<S extends Operation<S>, B extends Boundary> implements Operation<S> {

	private final AtomicBoolean taken = new AtomicBoolean();

	private volatile @Nullable B boundary;

	/** Set once work holds this operation, and so may report for any subscription. */
	private volatile @Nullable Reports reports;

	AbstractOperation(@Nullable B boundary) {
		this.boundary = boundary;
	}

	/** An operation of this type for another boundary. */
	abstract AbstractOperation<S, B> with(B other);

	/** A boundary for another call of this operation. */
	@SuppressWarnings("unchecked")
	B next(B used) {
		return (B) used.again();
	}

	/** As {@link #tell}, for what describes the next call if the last one is over. */
	final S describe(Consumer<B> description) {
		if (toSubscription(description)) {
			return self();
		}
		B current = this.boundary;
		if (current != null && !current.isNew() && !current.isOpen()) {
			this.boundary = next(current);
		}
		return tell(description);
	}

	/** Passes something on to the boundary. */
	final S tell(Consumer<B> news) {
		B current = this.boundary;
		if (current != null && !toSubscription(news)) {
			pass(news, current);
		}
		return self();
	}

	@SuppressWarnings("unchecked")
	private boolean toSubscription(Consumer<B> news) {
		Reports shared = this.reports;
		return shared != null && shared.deliver((subscription) -> pass(news, (B) subscription));
	}

	private void pass(Consumer<B> news, B target) {
		try {
			if (!target.isNew()) {
				target.use();
			}
			news.accept(target);
		}
		catch (RuntimeException ex) {
			target.engine().gaps().fault("facts_failed", ex);
		}
	}

	@Override
	public final S input(@Nullable Object input) {
		return tell((current) -> current.input(input));
	}

	@Override
	public final S output(@Nullable Object output) {
		return tell((current) -> current.output(output));
	}

	@Override
	public final S fail(Throwable failure) {
		return tell((current) -> current.fail(failure));
	}

	@Override
	public final S fail(String errorType) {
		return tell((current) -> current.fail(errorType));
	}

	@Override
	public final <T extends @Nullable Object, E extends Throwable> T call(Work<T, E> work) throws E {
		B fresh = take().boundary;
		return (fresh != null) ? fresh.call(work) : work.call();
	}

	@Override
	@SuppressWarnings("unchecked")
	public final <T extends @Nullable Object, E extends Throwable> T call(ReportingWork<S, T, E> work) throws E {
		AbstractOperation<S, B> operation = take();
		B fresh = operation.boundary;
		if (fresh == null) {
			return work.call(self());
		}
		Reports shared = new Reports((subscribed) -> operation.boundary = (B) subscribed);
		operation.reports = shared;
		fresh.attach(SubscriptionListener.class, shared);
		return fresh.call(() -> work.call(operation.self()));
	}

	@Override
	@SuppressWarnings("NullAway") // It cannot see that this work's result is nullable.
	public final <E extends Throwable> void run(Action<E> action) throws E {
		returnsNothing();
		this.<@Nullable Object, E>call(() -> {
			action.run();
			return null;
		});
	}

	@Override
	@SuppressWarnings("NullAway") // It cannot see that this work's result is nullable.
	public final <E extends Throwable> void run(ReportingAction<S, E> action) throws E {
		returnsNothing();
		this.<@Nullable Object, E>call((S operation) -> {
			action.run(operation);
			return null;
		});
	}

	@Override
	public final S start() {
		return take().tell(Boundary::start);
	}

	@Override
	public final <T extends @Nullable Object, E extends Throwable> T within(Work<T, E> work) throws E {
		Reports shared = this.reports;
		Boundary subscription = (shared != null) ? shared.current() : null;
		Boundary current = (subscription != null) ? subscription : this.boundary;
		if (current == null || current.isNew()) {
			return work.call();
		}
		try (BoundaryScope scope = current.open()) {
			return work.call();
		}
	}

	@Override
	public final void end() {
		tell(Boundary::end);
	}

	@Override
	public final void end(Throwable failure) {
		fail(failure).end();
	}

	@Override
	public final void cancel() {
		tell(Boundary::cancel);
	}

	private void returnsNothing() {
		B current = this.boundary;
		if (current != null) {
			current.returnsNothing();
		}
	}

	/** This operation the first time, and a copy each time that it is used again. */
	private AbstractOperation<S, B> take() {
		B current = this.boundary;
		return (current == null || this.taken.compareAndSet(false, true)) ? this : with(next(current));
	}

	@SuppressWarnings("unchecked")
	private S self() {
		return (S) this;
	}

}
