package io.praval.internal.mcp;

import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.Supplier;

import io.micrometer.observation.contextpropagation.ObservationThreadLocalAccessor;
import io.praval.internal.Fields;
import io.praval.internal.boundary.ActiveBoundary;
import io.praval.internal.boundary.Boundary;
import io.praval.internal.boundary.BoundaryScope;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;
import reactor.util.context.Context;

/** Keeps an application's handler inside a boundary, wherever the SDK runs it. */
final class Monos {

	private Monos() {
	}

	/** Does the work in a boundary that someone else ends. */
	static <T> Mono<T> within(Boundary boundary, Supplier<Mono<T>> work) {
		Mono<T> result;
		try (BoundaryScope scope = boundary.open()) {
			result = acrossHop(work.get(), boundary);
		}
		Context carried = Context.of(ActiveBoundary.KEY, boundary);
		return Mono.<T>fromDirect((subscriber) -> {
			try (BoundaryScope scope = boundary.open()) {
				result.subscribe(subscriber);
			}
		})
			.contextWrite(boundary.observation().isNoop() ? carried
					: carried.put(ObservationThreadLocalAccessor.KEY, boundary.observation()));
	}

	/**
	 * The SDK and Spring AI run a blocking handler as
	 * {@code fromCallable(handler).subscribeOn(pool)}, at times with a {@code map} after
	 * it. Only a JVM-wide hook would bring a thread-local there, so the same chain is
	 * built again around a callable that opens the boundary. Others are left as they are.
	 */
	static <T> Mono<T> acrossHop(Mono<T> handler, Boundary boundary) {
		try {
			return rebuild(handler, boundary);
		}
		catch (RuntimeException ex) {
			boundary.engine().gaps().fault("mcp_failed", ex);
			return handler;
		}
	}

	@SuppressWarnings("unchecked")
	private static <T> Mono<T> rebuild(Mono<T> mono, Boundary boundary) {
		String operator = mono.getClass().getName();
		if (operator.equals("reactor.core.publisher.MonoSubscribeOnCallable")) {
			Callable<T> work = Fields.require(mono, "callable", Callable.class);
			return Mono.fromCallable(() -> {
				try (BoundaryScope scope = boundary.open()) {
					return work.call();
				}
			}).subscribeOn(Fields.require(mono, "scheduler", Scheduler.class));
		}
		boolean mapped = operator.equals("reactor.core.publisher.MonoMapFuseable");
		// Reactor's debug mode, which debuggers turn on, wraps each operator.
		if (!mapped && !operator.equals("reactor.core.publisher.MonoOnAssembly")) {
			return mono;
		}
		Mono<T> source = Fields.require(mono, "source", Mono.class);
		Mono<T> rebuilt = rebuild(source, boundary);
		if (rebuilt == source) {
			return mono;
		}
		return mapped ? rebuilt.map((Function<T, T>) Fields.require(mono, "mapper", Function.class)) : rebuilt;
	}

}
