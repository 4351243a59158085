package io.praval.internal.langchain4j;

import java.util.Objects;
import java.util.function.Consumer;

import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.service.TokenStream;
import io.praval.internal.boundary.Boundary;
import io.praval.internal.boundary.BoundaryScope;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;

/**
 * Follows a {@link TokenStream} of the application's own making, by sharing the callbacks
 * that its caller sets. It adds none, since that could replace one set before we saw it.
 */
final class ForeignTokenStream implements MethodInterceptor {

	private final Boundary boundary;

	private boolean seesCompletion;

	private boolean seesFailure;

	ForeignTokenStream(Boundary boundary) {
		this.boundary = boundary;
	}

	@Override
	public @Nullable Object invoke(MethodInvocation invocation) throws Throwable {
		Object result = share(invocation);
		// A decorator may answer with the stream that it wraps, which is then the one
		// used.
		return (result instanceof TokenStream && result != invocation.getThis()) ? Proxies.ofInterfaces(result, this)
				: result;
	}

	@SuppressWarnings("unchecked")
	private @Nullable Object share(MethodInvocation invocation) throws Throwable {
		Object[] arguments = invocation.getArguments();
		Consumer<Throwable> fail = (failure) -> LangChain4jAdapter.end(this.boundary, failure);
		switch (invocation.getMethod().getName()) {
			case "onCompleteResponse" -> {
				this.seesCompletion = true;
				arguments[0] = ((Consumer<ChatResponse>) this::complete).andThen((Consumer<ChatResponse>) arguments[0]);
			}
			case "onError" -> {
				this.seesFailure = true;
				arguments[0] = fail.andThen((Consumer<Throwable>) arguments[0]);
			}
			case "ignoreErrors" -> {
				this.seesFailure = true;
				return ((TokenStream) Objects.requireNonNull(invocation.getThis())).onError(fail);
			}
			case "start" -> {
				start(invocation);
				return null;
			}
			default -> {
				// Other callbacks say nothing of the end.
			}
		}
		return invocation.proceed();
	}

	private void start(MethodInvocation invocation) throws Throwable {
		BoundaryScope scope = this.boundary.open();
		try (scope) {
			invocation.proceed();
		}
		catch (Throwable ex) {
			LangChain4jAdapter.end(this.boundary, ex);
			throw ex;
		}
		if (!this.seesCompletion || !this.seesFailure) {
			// A run still waits for the model calls that it started.
			this.boundary.endsWithLastAnswer();
			this.boundary.end();
		}
	}

	private void complete(ChatResponse response) {
		this.boundary.result(Messages.answerIn(response));
		this.boundary.end();
	}

}
