package io.praval.internal.langchain4j;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

import dev.langchain4j.exception.AsyncNotSupportedException;
import dev.langchain4j.internal.ExceptionMapper;
import dev.langchain4j.model.chat.response.ChatModelStreamingEvent;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.CompleteResponse;
import dev.langchain4j.model.chat.response.RawStreamingEvent;
import io.praval.Operation;
import io.praval.execution.ExecutionObservation.Status;
import io.praval.internal.boundary.Boundary;
import io.praval.internal.boundary.BoundaryScope;
import io.praval.internal.boundary.Failures;
import io.praval.internal.boundary.ModelBoundary;
import io.praval.internal.boundary.ProviderBoundary;
import io.praval.observation.PravalObservationDocumentation;
import org.jspecify.annotations.Nullable;

/**
 * One call of a model object. LangChain4j retries inside it, so it has one provider
 * boundary for each attempt that {@link HttpAttempts} reports.
 */
final class Exchange {

	private final Nesting nesting;

	private final Boundary parent;

	/** The model request of a call that is part of no other. */
	private final @Nullable ModelBoundary ownRequest;

	private final Supplier<ProviderBoundary> attempts;

	private final String retriedOperation;

	private volatile ProviderBoundary attempt;

	private volatile @Nullable Throwable httpFailure;

	private long failedAt;

	private int failures;

	Exchange(Object model, Boundary parent, @Nullable ModelBoundary ownRequest, String retriedOperation,
			Supplier<ProviderBoundary> attempts) {
		this.nesting = new Nesting(model, parent);
		this.parent = parent;
		this.ownRequest = ownRequest;
		this.retriedOperation = retriedOperation;
		this.attempts = attempts;
		this.attempt = nextAttempt();
	}

	Nesting nesting() {
		return this.nesting;
	}

	ProviderBoundary attempt() {
		return this.attempt;
	}

	/** Makes a call that returns its response, or a future of it. */
	@SuppressWarnings("unchecked")
	<T, E extends Throwable> T call(Operation.Work<T, E> work) throws E {
		T result = within(work);
		if (result instanceof CompletableFuture<?> future) {
			return (T) Futures.after(future, this::end);
		}
		end(result, null);
		return result;
	}

	/** Makes a call whose response comes later, unless it throws. */
	void stream(Runnable start) {
		within(() -> {
			start.run();
			return this;
		});
	}

	private <T, E extends Throwable> T within(Operation.Work<T, E> work) throws E {
		BoundaryScope scope = this.attempt.open();
		try (scope) {
			return work.call();
		}
		catch (Throwable ex) {
			end(null, ex);
			throw ex;
		}
	}

	/** Notes a failed HTTP exchange. Only what comes next shows whether it is retried. */
	void httpFailed(Throwable failure) {
		this.failedAt = System.nanoTime();
		this.httpFailure = failure;
	}

	/** The attempt that the next HTTP exchange is: after a failed one, a new one. */
	ProviderBoundary httpStarts() {
		Throwable raw = this.httpFailure;
		ProviderBoundary failed = this.attempt;
		if (raw != null && failed.isOpen()) {
			this.httpFailure = null;
			failed.fail(ExceptionMapper.DEFAULT.mapException(Failures.unwrap(raw)));
			failed.endedAt(this.failedAt);
			this.parent.events()
				.retry(this.retriedOperation, ++this.failures, failed.errorType(),
						Duration.ofNanos(System.nanoTime() - this.failedAt));
			// In this order a run that waits for its provider calls never sees none.
			this.attempt = nextAttempt();
			failed.end();
		}
		return this.attempt;
	}

	void published(ChatModelStreamingEvent event) {
		if (event instanceof CompleteResponse complete) {
			read(complete.chatResponse());
		}
		else if (!(event instanceof RawStreamingEvent)) {
			this.attempt.chunkArrived();
		}
	}

	private void read(@Nullable Object response) {
		ProviderBoundary last = this.attempt;
		// After the error of a broken stream, OpenAI's model still delivers what it had.
		if (last.isOpen()) {
			LangChain4jAdapter.guarded(last, () -> {
				Responses.read(response, last);
				if (response instanceof ChatResponse reply) {
					account(reply, last);
				}
			});
		}
	}

	private void account(ChatResponse reply, ProviderBoundary last) {
		this.nesting.replied(reply);
		if (!this.nesting.hasInnerCalls() && !last.hasUsage()) {
			Responses.explainMissingUsage(last);
		}
		// Only the calls under a wrapper count, so an untraced model's reply becomes one.
		if (last.hasUsage() && this.nesting.isFromUntracedModel(reply)) {
			ProviderBoundary untraced = this.attempts.get();
			untraced.under(last);
			untraced.start();
			try {
				Responses.read(reply, untraced);
			}
			finally {
				untraced.end();
			}
		}
	}

	void end(@Nullable Object response, @Nullable Throwable failure) {
		// A retriever takes this as the sign to call the blocking method instead.
		if (failure != null && this.attempt.kind() == PravalObservationDocumentation.EMBEDDING
				&& Failures.unwrap(failure) instanceof AsyncNotSupportedException && this.attempt.discardIfUnused()) {
			return;
		}
		read(response);
		LangChain4jAdapter.end(this.attempt, failure);
		if (this.ownRequest != null) {
			LangChain4jAdapter.end(this.ownRequest, failure);
		}
	}

	void cancel() {
		this.attempt.cancel();
		if (this.ownRequest != null && this.attempt.status() == Status.OK) {
			this.ownRequest.end();
		}
		else if (this.ownRequest != null) {
			this.ownRequest.cancel();
		}
	}

	private ProviderBoundary nextAttempt() {
		ProviderBoundary next = this.attempts.get();
		next.attach(Exchange.class, this);
		next.under(this.parent);
		next.start();
		return next;
	}

}
