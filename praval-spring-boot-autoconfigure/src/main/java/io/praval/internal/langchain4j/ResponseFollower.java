package io.praval.internal.langchain4j;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.service.Result;
import io.praval.internal.boundary.Boundary;

/**
 * Gives a boundary that returns one of LangChain4j's wrappers the answer in it as its
 * output.
 */
final class ResponseFollower {

	/** By name, since AI services are a module of their own. */
	private static final String RESULT = "dev.langchain4j.service.Result";

	private ResponseFollower() {
	}

	static boolean follows(Class<?> resultType) {
		return resultType == ChatResponse.class || resultType == AiMessage.class || resultType.getName().equals(RESULT);
	}

	static Object follow(Object result, Boundary boundary) {
		boundary.use();
		boundary.result(result, result.getClass().getName().equals(RESULT) ? ((Result<?>) result).content()
				: Messages.answerIn(result));
		boundary.end();
		return result;
	}

}
