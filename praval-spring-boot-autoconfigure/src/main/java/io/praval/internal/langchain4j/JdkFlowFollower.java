package io.praval.internal.langchain4j;

import java.util.concurrent.Flow;
import java.util.concurrent.atomic.AtomicBoolean;

import dev.langchain4j.model.chat.response.ChatModelStreamingEvent;
import dev.langchain4j.model.chat.response.PartialResponse;
import dev.langchain4j.service.AiServiceStreamingEvent;
import io.praval.internal.boundary.ActiveBoundary;
import io.praval.internal.boundary.Boundary;
import io.praval.internal.boundary.BoundaryScope;
import org.jspecify.annotations.Nullable;

/**
 * Gives each subscription to a {@link Flow.Publisher}, which AI services and models can
 * return, a boundary of its own.
 */
final class JdkFlowFollower {

	private JdkFlowFollower() {
	}

	static Object follow(Object result, Class<?> returnType, Boundary call) {
		// Under any other declared type the caller may rely on the publisher's class.
		if (returnType != Flow.Publisher.class) {
			call.use();
			call.end();
			return result;
		}
		// A call that did traced work is continued by the first subscription.
		AtomicBoolean continued = new AtomicBoolean(!call.discardIfUnused());
		Boundary caller = ActiveBoundary.peek();
		return (Flow.Publisher<Object>) (subscriber) -> subscribe((Flow.Publisher<?>) result, subscriber,
				continued.getAndSet(false) ? call : startAgain(call, caller));
	}

	private static Boundary startAgain(Boundary call, @Nullable Boundary caller) {
		Boundary boundary = call.again();
		if (ActiveBoundary.peek() == null && caller != null && caller.isOpen()) {
			boundary.under(caller);
		}
		boundary.start();
		return boundary;
	}

	private static void subscribe(Flow.Publisher<?> source, Flow.Subscriber<Object> subscriber, Boundary boundary) {
		boundary.streaming();
		BoundaryScope scope = boundary.open();
		try (scope) {
			source.subscribe(new WatchedSubscriber<>(subscriber, (item) -> chunk(item, boundary),
					(failure) -> LangChain4jAdapter.end(boundary, failure), boundary::cancel));
		}
		catch (RuntimeException | Error ex) {
			LangChain4jAdapter.end(boundary, ex);
			throw ex;
		}
	}

	/** Of the library's events, only those with text are part of the answer. */
	private static void chunk(Object item, Boundary boundary) {
		Object event = (item instanceof AiServiceStreamingEvent.PartialResponseEvent text) ? text.partialResponse()
				: item;
		if (event instanceof PartialResponse partial) {
			boundary.chunk(partial.text());
		}
		else if (!(event instanceof AiServiceStreamingEvent || event instanceof ChatModelStreamingEvent)) {
			boundary.chunk(event);
		}
	}

}
