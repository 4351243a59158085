package io.praval.internal.langchain4j;

import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.AiServiceTokenStream;
import dev.langchain4j.service.TokenStream;
import io.praval.internal.boundary.Boundary;
import io.praval.internal.boundary.ResultFollower;

import org.springframework.beans.DirectFieldAccessor;

/** Ends a boundary with the {@link TokenStream} that its method returned. */
public final class TokenStreamFollower implements ResultFollower {

	@Override
	public boolean follows(Class<?> resultType) {
		return TokenStream.class.isAssignableFrom(resultType);
	}

	@Override
	public Object follow(Object result, Class<?> returnType, Boundary boundary) {
		boundary.use();
		if (result instanceof AiServiceTokenStream) {
			// Its events are used, since each callback can be set only once, and setting
			// one changes whether guardrails run.
			Object invocation = new DirectFieldAccessor(result).getPropertyValue("invocationContext");
			if (!(invocation instanceof InvocationContext context && Turn.follow(context.invocationId(), boundary))) {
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
