package io.praval.internal.web;

import java.util.concurrent.Callable;

import io.praval.internal.async.CallableFollower;
import io.praval.internal.async.Calls;
import io.praval.internal.boundary.Boundary;
import io.praval.internal.boundary.BoundaryScope;
import io.praval.internal.boundary.RunBoundary;

import org.springframework.web.context.request.RequestContextHolder;
import org.springframework.web.context.request.ServletRequestAttributes;
import org.springframework.web.context.request.async.WebAsyncTask;
import org.springframework.web.servlet.mvc.method.annotation.StreamingResponseBody;

/**
 * Follows the work that Spring MVC does on its executor: a {@link Callable}, a
 * {@link WebAsyncTask} or a {@link StreamingResponseBody}. What the caller knows only by
 * its interface is wrapped, so that anyone may do it. The rest stays the same object, and
 * is followed through the request.
 */
public final class TaskFollower extends CallableFollower {

	@Override
	public boolean follows(Class<?> resultType) {
		return super.follows(resultType) || WebAsyncTask.class.isAssignableFrom(resultType)
				|| StreamingResponseBody.class.isAssignableFrom(resultType);
	}

	@Override
	public boolean isLazy(Class<?> returnType) {
		return super.isLazy(returnType) || returnType == StreamingResponseBody.class;
	}

	@Override
	public Object follow(Object result, Class<?> returnType, Boundary boundary) {
		ServletRequestAttributes request = (RequestContextHolder
			.getRequestAttributes() instanceof ServletRequestAttributes attributes) ? attributes : null;
		boolean body = Calls.canReplace(result, returnType, StreamingResponseBody.class);
		if (body || Calls.canReplace(result, returnType, Callable.class)) {
			Calls calls = new Calls(boundary);
			Object traced = body ? trace((StreamingResponseBody) result, calls) : calls.trace((Callable<?>) result);
			if (request != null) {
				TaskWatch.ofWrapped(request, traced, calls);
			}
			return traced;
		}
		// A tool's value may just happen to be callable, and its run must not miss it.
		if (request == null || (result instanceof Callable && !(boundary instanceof RunBoundary))) {
			return super.follow(result, returnType, boundary);
		}
		boundary.use();
		if (result instanceof StreamingResponseBody) {
			boundary.endsWithLastAnswer();
		}
		TaskWatch.ofKept(request, result, boundary);
		return result;
	}

	private static StreamingResponseBody trace(StreamingResponseBody body, Calls calls) {
		return (out) -> {
			Boundary boundary = calls.next();
			boundary.endsWithLastAnswer();
			try (BoundaryScope scope = boundary.open()) {
				body.writeTo(out);
			}
			catch (Throwable ex) {
				Outcomes.end(boundary, ex);
				throw ex;
			}
			Outcomes.end(boundary, null);
		};
	}

}
