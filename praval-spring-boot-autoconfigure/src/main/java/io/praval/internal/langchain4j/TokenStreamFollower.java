package io.praval.internal.langchain4j;

import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.AiServiceTokenStream;
import dev.langchain4j.service.TokenStream;
import io.praval.internal.Fields;
import io.praval.internal.boundary.Boundary;

/** Ends a boundary with the {@link TokenStream} that its method returned. */
final class TokenStreamFollower {

	private TokenStreamFollower() {
	}

	static Object follow(Object result, Class<?> returnType, Boundary boundary) {
		boundary.use();
		if (result instanceof AiServiceTokenStream) {
			// Its events are used, since each callback can be set only once, and setting
			// one changes whether guardrails run.
			InvocationContext invocation = Fields.find(result, "invocationContext", InvocationContext.class);
			if (invocation == null || !Turn.follow(invocation.invocationId(), boundary)) {
				boundary.endsWithLastAnswer();
				boundary.end();
			}
			return result;
		}
		if (!returnType.isAssignableFrom(TokenStream.class)) {
			boundary.end();
			return result;
		}
		return Proxies.ofInterfaces(result, new ForeignTokenStream(boundary));
	}

}
