package io.praval.internal.web;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

import io.praval.internal.Fields;
import io.praval.internal.async.Calls;
import io.praval.internal.boundary.Boundary;
import io.praval.internal.boundary.BoundaryScope;
import org.jspecify.annotations.Nullable;

import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.context.request.RequestAttributes;
import org.springframework.web.context.request.ServletRequestAttributes;
import org.springframework.web.context.request.async.CallableProcessingInterceptor;
import org.springframework.web.context.request.async.WebAsyncManager;
import org.springframework.web.context.request.async.WebAsyncTask;
import org.springframework.web.context.request.async.WebAsyncUtils;
import org.springframework.web.servlet.mvc.method.annotation.StreamingResponseBody;
import org.springframework.web.servlet.mvc.method.annotation.StreamingResponseBodyReturnValueHandler;

/**
 * Follows one task through the request that serves it. A time-out only marks the
 * boundary: it ends with the interrupted work, and so has the call that was stuck.
 */
final class TaskWatch implements CallableProcessingInterceptor {

	private final Object work;

	/** Null if the work was not wrapped, so that its scope and end are up to us. */
	private final @Nullable Calls calls;

	/** Those of the methods that returned the work, innermost first. */
	private final List<Boundary> boundaries = new CopyOnWriteArrayList<>();

	private volatile boolean served;

	private volatile boolean begun;

	private @Nullable BoundaryScope scope;

	private TaskWatch(WebAsyncManager manager, Object work, @Nullable Calls calls) {
		this.work = work;
		this.calls = calls;
		Outcomes.onAbort(manager, (failure) -> ifServed((boundary) -> boundary.fail(failure)));
	}

	static void ofWrapped(ServletRequestAttributes request, Object work, Calls calls) {
		WebAsyncManager manager = WebAsyncUtils.getAsyncManager(request.getRequest());
		manager.registerCallableInterceptor(calls, new TaskWatch(manager, work, calls));
	}

	static void ofKept(ServletRequestAttributes request, Object result, Boundary boundary) {
		WebAsyncManager manager = WebAsyncUtils.getAsyncManager(request.getRequest());
		Object work = (result instanceof WebAsyncTask<?> task) ? task.getCallable() : result;
		// The application's own equals and hashCode are not ours to call.
		String key = TaskWatch.class.getName() + System.identityHashCode(work);
		TaskWatch watch = (manager.getCallableInterceptor(key) instanceof TaskWatch inner) ? inner
				: new TaskWatch(manager, work, null);
		watch.boundaries.add(boundary);
		manager.registerCallableInterceptor(key, watch);
		request.registerDestructionCallback(key + watch.boundaries.size(), () -> {
			if (!watch.served) {
				Outcomes.end(boundary, result);
			}
		}, RequestAttributes.SCOPE_REQUEST);
	}

	@Override
	public <T> void beforeConcurrentHandling(NativeWebRequest request, Callable<T> task) {
		if (does(task)) {
			if (this.calls != null) {
				this.boundaries.add(this.calls.reserve());
			}
			this.served = true;
		}
	}

	@Override
	public <T> void preProcess(NativeWebRequest request, Callable<T> task) {
		if (does(task)) {
			this.begun = true;
			this.scope = (this.calls == null) ? this.boundaries.get(0).open() : null;
		}
	}

	@Override
	public <T> void postProcess(NativeWebRequest request, Callable<T> task, @Nullable Object outcome) {
		if (!does(task)) {
			return;
		}
		if (this.scope != null) {
			this.scope.close();
		}
		// Wrapped work ends itself, unless another interceptor threw before it.
		if (this.calls == null || outcome instanceof Throwable) {
			ifServed((boundary) -> Outcomes.end(boundary, outcome));
		}
	}

	@Override
	public <T> void afterCompletion(NativeWebRequest request, Callable<T> task) {
		if (!this.begun) {
			ifServed(Boundary::cancel);
		}
	}

	private void ifServed(Consumer<Boundary> action) {
		if (this.served) {
			this.boundaries.forEach(action);
		}
	}

	/** A body is inside a task of Spring's own, which has no getter for it. */
	private boolean does(Callable<?> task) {
		boolean writesBody = task.getClass().getEnclosingClass() == StreamingResponseBodyReturnValueHandler.class;
		return this.work == (writesBody ? Fields.find(task, "streamingBody", StreamingResponseBody.class) : task);
	}

}
