package io.praval.internal.web;

import java.io.IOException;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;

import io.praval.internal.boundary.Boundary;
import io.praval.internal.telemetry.StackTraces;
import org.jspecify.annotations.Nullable;

import org.springframework.http.HttpEntity;
import org.springframework.web.context.request.async.AsyncRequestNotUsableException;
import org.springframework.web.context.request.async.AsyncRequestTimeoutException;
import org.springframework.web.context.request.async.AsyncWebRequest;
import org.springframework.web.context.request.async.WebAsyncManager;

/** What the ways in which an asynchronous request ends mean for a boundary. */
final class Outcomes {

	private Outcomes() {
	}

	/**
	 * Reports a time-out or a broken connection. Called before Spring MVC takes the
	 * result over, it hears first: the application's callbacks often complete the
	 * response.
	 */
	static void onAbort(WebAsyncManager manager, Consumer<Throwable> listener) {
		AsyncWebRequest request = manager.getAsyncWebRequest();
		if (request != null) {
			request.addTimeoutHandler(() -> listener.accept(new AsyncRequestTimeoutException()));
			request.addErrorHandler((failure) -> listener
				.accept((failure instanceof IOException) ? new CancellationException() : failure));
		}
	}

	/** Ends the boundary with a value or an exception. */
	static void end(Boundary boundary, @Nullable Object outcome) {
		if (outcome instanceof Throwable failure) {
			boolean clientLeft = StackTraces.causes(failure)
				.stream()
				.anyMatch(AsyncRequestNotUsableException.class::isInstance);
			boundary.fail(clientLeft ? new CancellationException() : failure);
		}
		else {
			boundary.result(outcome, (outcome instanceof HttpEntity<?> entity) ? entity.getBody() : outcome);
		}
		boundary.end();
	}

}
