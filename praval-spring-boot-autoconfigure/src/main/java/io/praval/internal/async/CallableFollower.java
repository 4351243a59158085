package io.praval.internal.async;

import java.util.concurrent.Callable;

import io.praval.internal.boundary.Boundary;
import io.praval.internal.boundary.ResultFollower;

/**
 * Gives each call of a returned {@link Callable} a boundary of its own. It comes after
 * the {@link PublisherFollower}, because some publishers are callable.
 */
public class CallableFollower implements ResultFollower {

	@Override
	public boolean follows(Class<?> resultType) {
		return Callable.class.isAssignableFrom(resultType);
	}

	@Override
	public boolean isLazy(Class<?> returnType) {
		return returnType == Callable.class;
	}

	@Override
	public Object follow(Object result, Class<?> returnType, Boundary boundary) {
		if (Calls.canReplace(result, returnType, Callable.class)) {
			return new Calls(boundary).trace((Callable<?>) result);
		}
		boundary.use();
		boundary.result(result);
		boundary.end();
		return result;
	}

}
