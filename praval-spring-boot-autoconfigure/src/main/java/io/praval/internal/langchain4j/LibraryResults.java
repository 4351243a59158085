package io.praval.internal.langchain4j;

import java.util.concurrent.Flow;

import dev.langchain4j.service.TokenStream;
import io.praval.internal.boundary.Boundary;
import io.praval.internal.boundary.ResultFollower;

/** Follows what LangChain4j returns. Each follower is loaded when it is first needed. */
public final class LibraryResults implements ResultFollower {

	@Override
	public boolean follows(Class<?> resultType) {
		return isPublisher(resultType) || (LibraryTypes.include(resultType)
				&& (ResponseFollower.follows(resultType) || isTokenStream(resultType)));
	}

	@Override
	public boolean isLazy(Class<?> returnType) {
		return returnType == Flow.Publisher.class && LibraryVersion.hasServices();
	}

	@Override
	public Object follow(Object result, Class<?> returnType, Boundary boundary) {
		if (isTokenStream(result.getClass())) {
			return TokenStreamFollower.follow(result, returnType, boundary);
		}
		return isPublisher(result.getClass()) ? JdkFlowFollower.follow(result, returnType, boundary)
				: ResponseFollower.follow(result, boundary);
	}

	private static boolean isTokenStream(Class<?> type) {
		return LibraryVersion.hasServices() && TokenStream.class.isAssignableFrom(type);
	}

	private static boolean isPublisher(Class<?> type) {
		return LibraryVersion.hasServices() && Flow.Publisher.class.isAssignableFrom(type);
	}

}
