package io.praval.internal.langchain4j;

import java.util.List;

import dev.langchain4j.model.embedding.EmbeddingModel;
import dev.langchain4j.model.embedding.request.EmbeddingRequest;
import io.praval.internal.boundary.Boundary;
import io.praval.internal.boundary.ProviderBoundary;
import io.praval.observation.PravalObservationDocumentation;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;

/** Traces a call of an embedding model. */
final class EmbeddingCalls {

	/** The name of a model that does not give one. */
	private static final String UNKNOWN = "unknown";

	private EmbeddingCalls() {
	}

	static @Nullable Object trace(EmbeddingModel model, Boundary parent, MethodInvocation invocation) throws Throwable {
		Object input = invocation.getArguments()[0];
		EmbeddingRequest request = (input instanceof EmbeddingRequest given) ? given : null;
		int inputs = (request != null) ? request.inputs().size() : (input instanceof List<?> texts) ? texts.size() : 1;
		Object target = Proxies.targetOf(model);
		if (inputs == 0 || Nesting.isOpenFor(target, PravalObservationDocumentation.EMBEDDING, parent)) {
			return invocation.proceed();
		}
		String provider;
		String modelName;
		try {
			provider = Providers.nameOf(model.provider());
			modelName = (request != null && request.modelName() != null) ? request.modelName() : model.modelName();
		}
		catch (RuntimeException | LinkageError ex) {
			parent.engine().gaps().fault("adapter_failed", ex);
			return invocation.proceed();
		}
		return new Exchange(target, parent, null, provider, () -> {
			ProviderBoundary call = parent.engine().embedding(provider, UNKNOWN.equals(modelName) ? null : modelName);
			call.inputCount(inputs);
			return call;
		}).call(invocation::proceed);
	}

}
