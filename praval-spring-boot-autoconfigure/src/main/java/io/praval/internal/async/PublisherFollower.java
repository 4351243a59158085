package io.praval.internal.async;

import java.lang.reflect.Modifier;
import java.util.Set;

import io.praval.internal.boundary.Boundary;
import io.praval.internal.boundary.ResultFollower;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Flux;
import reactor.core.publisher.FluxOperator;
import reactor.core.publisher.Mono;
import reactor.core.publisher.MonoOperator;

/** Gives each subscription to a {@code Mono} or {@code Flux} a boundary of its own. */
public final class PublisherFollower implements ResultFollower {

	/** The last is deprecated, but {@code Mono.share()} returns one. */
	private static final Set<String> PLAIN = Set.of(Mono.class.getName(), Flux.class.getName(),
			MonoOperator.class.getName(), FluxOperator.class.getName(), "reactor.core.publisher.MonoProcessor");

	private static final ClassValue<Boolean> IS_PUBLIC_KIND = new ClassValue<>() {

		@Override
		protected Boolean computeValue(Class<?> type) {
			return !PLAIN.contains(type.getName())
					&& (Modifier.isPublic(type.getModifiers()) || get(type.getSuperclass()));
		}

	};

	@Override
	public boolean follows(Class<?> resultType) {
		return Mono.class.isAssignableFrom(resultType) || Flux.class.isAssignableFrom(resultType);
	}

	@Override
	public boolean isLazy(Class<?> returnType) {
		return returnType == Mono.class || returnType == Flux.class || returnType == Publisher.class;
	}

	@Override
	public Object follow(Object result, Class<?> returnType, Boundary boundary) {
		// With no declared type to go by, the caller may hold a kind such as
		// ConnectableFlux.
		if (returnType != Object.class || !IS_PUBLIC_KIND.get(result.getClass())) {
			if (result instanceof Mono<?> mono && returnType.isAssignableFrom(Mono.class)) {
				return TracedMono.of(mono, boundary);
			}
			if (result instanceof Flux<?> flux && returnType.isAssignableFrom(Flux.class)) {
				return TracedFlux.of(flux, boundary);
			}
		}
		boundary.use();
		boundary.end();
		return result;
	}

}
