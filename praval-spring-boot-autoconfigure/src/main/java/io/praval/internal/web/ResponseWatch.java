package io.praval.internal.web;

import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

import io.praval.internal.Fields;
import io.praval.internal.boundary.Boundary;
import org.jspecify.annotations.Nullable;

import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.context.request.RequestContextHolder;
import org.springframework.web.context.request.ServletRequestAttributes;
import org.springframework.web.context.request.async.DeferredResult;
import org.springframework.web.context.request.async.DeferredResultProcessingInterceptor;
import org.springframework.web.context.request.async.WebAsyncManager;
import org.springframework.web.context.request.async.WebAsyncUtils;
import org.springframework.web.servlet.mvc.method.annotation.ResponseBodyEmitter;

/**
 * Waits for one asynchronous response to end. It listens to the request rather than to
 * the response, because a {@link DeferredResult} has room for only one callback of each
 * kind, and an emitter's callbacks say nothing of {@code completeWithError}.
 */
final class ResponseWatch implements DeferredResultProcessingInterceptor {

	private static final Executor TIMER = CompletableFuture.delayedExecutor(50, TimeUnit.MILLISECONDS, Runnable::run);

	private final Object response;

	private final Boundary boundary;

	private final AtomicBoolean ended = new AtomicBoolean();

	/** Whether Spring MVC has taken the response over, and so will report on it. */
	private volatile boolean served;

	ResponseWatch(Object response, Boundary boundary) {
		this.response = response;
		this.boundary = boundary;
	}

	void start() {
		if (this.response instanceof DeferredResult<?> deferred && deferred.hasResult()) {
			end(deferred.getResult());
			return;
		}
		if (RequestContextHolder.getRequestAttributes() instanceof ServletRequestAttributes attributes) {
			listenTo(WebAsyncUtils.getAsyncManager(attributes.getRequest()));
		}
		TIMER.execute(this::poll);
	}

	private void listenTo(WebAsyncManager manager) {
		manager.registerDeferredResultInterceptor(this, this);
		Outcomes.onAbort(manager, this::endIfServed);
	}

	@Override
	public <T> void beforeConcurrentHandling(NativeWebRequest request, DeferredResult<T> deferred) {
		this.served = deferred == this.response || this.response instanceof ResponseBodyEmitter;
	}

	@Override
	public <T> void postProcess(NativeWebRequest request, DeferredResult<T> deferred, @Nullable Object outcome) {
		endIfServed(outcome);
	}

	@Override
	public <T> void afterCompletion(NativeWebRequest request, DeferredResult<T> deferred) {
		endIfServed(new CancellationException());
	}

	/**
	 * A response that no request serves, as when a test calls the method, tells nobody of
	 * its end.
	 */
	private void poll() {
		if (this.served || !this.boundary.isOpen()) {
			return;
		}
		// The timer's thread is the JVM's, and no place for recorders.
		if (this.response instanceof DeferredResult<?> deferred) {
			if (deferred.isSetOrExpired()) {
				CompletableFuture.runAsync(() -> end(deferred.getResult()));
				return;
			}
		}
		else if (Boolean.TRUE.equals(emitterField("complete"))) {
			CompletableFuture.runAsync(() -> end(emitterField("failure")));
			return;
		}
		TIMER.execute(this::poll);
	}

	private @Nullable Object emitterField(String name) {
		return Fields.get(ResponseBodyEmitter.class, (ResponseBodyEmitter) this.response, name);
	}

	private void endIfServed(@Nullable Object outcome) {
		if (this.served) {
			end(outcome);
		}
	}

	private void end(@Nullable Object outcome) {
		if (this.ended.compareAndSet(false, true)) {
			Outcomes.end(this.boundary, outcome);
		}
	}

}
