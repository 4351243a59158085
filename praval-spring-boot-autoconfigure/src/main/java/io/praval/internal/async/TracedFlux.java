package io.praval.internal.async;

import io.praval.internal.boundary.Boundary;
import org.reactivestreams.Publisher;
import reactor.core.CoreSubscriber;
import reactor.core.Disposable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.FluxOperator;
import reactor.core.publisher.Sinks;

/**
 * A {@code Flux} whose subscriptions each have a boundary. A sink's {@code asFlux()} is
 * the very object that {@code Sinks.unsafe()} hands out, so there is no telling which the
 * caller means, and what stands in for a sink is a sink too.
 */
class TracedFlux<T> extends FluxOperator<T, T> {

	private final Subscriptions subscriptions;

	private final Publisher<T> watched;

	private TracedFlux(Flux<T> source, Boundary call) {
		super(source);
		this.subscriptions = new Subscriptions(call);
		this.watched = ReportingSubscriber.watch(source, call);
	}

	static <T> Flux<T> of(Flux<T> source, Boundary call) {
		if (source instanceof Sinks.ManyWithUpstream) {
			return new WithUpstream<>(source, call);
		}
		return (source instanceof Sinks.Many) ? new Many<>(source, call) : new TracedFlux<>(source, call);
	}

	@Override
	public void subscribe(CoreSubscriber<? super T> actual) {
		BoundarySubscriber.subscribe(this.watched, actual, this.subscriptions, false);
	}

	@SuppressWarnings("unchecked")
	private static class Many<T> extends TracedFlux<T> implements Sinks.Many<T> {

		private final Sinks.Many<T> sink;

		Many(Flux<T> sink, Boundary call) {
			super(sink, call);
			this.sink = (Sinks.Many<T>) sink;
		}

		@Override
		public Sinks.EmitResult tryEmitNext(T value) {
			return this.sink.tryEmitNext(value);
		}

		@Override
		public void emitNext(T value, Sinks.EmitFailureHandler handler) {
			this.sink.emitNext(value, handler);
		}

		@Override
		public Sinks.EmitResult tryEmitComplete() {
			return this.sink.tryEmitComplete();
		}

		@Override
		public void emitComplete(Sinks.EmitFailureHandler handler) {
			this.sink.emitComplete(handler);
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
		public Flux<T> asFlux() {
			return this;
		}

	}

	@SuppressWarnings("unchecked")
	private static final class WithUpstream<T> extends Many<T> implements Sinks.ManyWithUpstream<T> {

		private final Sinks.ManyWithUpstream<T> sink;

		WithUpstream(Flux<T> sink, Boundary call) {
			super(sink, call);
			this.sink = (Sinks.ManyWithUpstream<T>) sink;
		}

		@Override
		public Disposable subscribeTo(Publisher<? extends T> upstream) {
			return this.sink.subscribeTo(upstream);
		}

	}

}
