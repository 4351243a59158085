package io.praval.internal.async;

import io.praval.internal.boundary.Boundary;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Publisher;
import reactor.core.CoreSubscriber;
import reactor.core.publisher.Mono;
import reactor.core.publisher.MonoOperator;
import reactor.core.publisher.Sinks;

/**
 * A {@code Mono} whose subscriptions each have a boundary. A sink's {@code asMono()} is
 * the very object that {@code Sinks.unsafe()} hands out, so there is no telling which the
 * caller means, and what stands in for a sink is a sink too.
 */
class TracedMono<T> extends MonoOperator<T, T> {

	private final Subscriptions subscriptions;

	private final Publisher<T> watched;

	private TracedMono(Mono<T> source, Boundary call) {
		super(source);
		this.subscriptions = new Subscriptions(call);
		this.watched = ReportingSubscriber.watch(source, call);
	}

	static <T> Mono<T> of(Mono<T> source, Boundary call) {
		if (source instanceof Sinks.One) {
			return new One<>(source, call);
		}
		return (source instanceof Sinks.Empty) ? new Empty<>(source, call) : new TracedMono<>(source, call);
	}

	@Override
	public void subscribe(CoreSubscriber<? super T> actual) {
		BoundarySubscriber.subscribe(this.watched, actual, this.subscriptions, true);
	}

	@SuppressWarnings("unchecked")
	private static class Empty<T> extends TracedMono<T> implements Sinks.Empty<T> {

		private final Sinks.Empty<T> sink;

		Empty(Mono<T> sink, Boundary call) {
			super(sink, call);
			this.sink = (Sinks.Empty<T>) sink;
		}

		@Override
		public Sinks.EmitResult tryEmitEmpty() {
			return this.sink.tryEmitEmpty();
		}

		@Override
		public void emitEmpty(Sinks.EmitFailureHandler handler) {
			this.sink.emitEmpty(handler);
		}

		@Override
		public Sinks.EmitResult tryEmitError(Throwable failure) {
			return this.sink.tryEmitError(failure);
		}

		@Override
		public void emitError(Throwable failure, Sinks.EmitFailureHandler handler) {
			this.sink.emitError(failure, handler);
		}

		@Override
		public int currentSubscriberCount() {
			return this.sink.currentSubscriberCount();
		}

		@Override
		public Mono<T> asMono() {
			return this;
		}

	}

	@SuppressWarnings("unchecked")
	private static final class One<T> extends Empty<T> implements Sinks.One<T> {

		private final Sinks.One<T> sink;

		One(Mono<T> sink, Boundary call) {
			super(sink, call);
			this.sink = (Sinks.One<T>) sink;
		}

		@Override
		public Sinks.EmitResult tryEmitValue(@Nullable T value) {
			return this.sink.tryEmitValue(value);
		}

		@Override
		public void emitValue(@Nullable T value, Sinks.EmitFailureHandler handler) {
			this.sink.emitValue(value, handler);
		}

	}

}
