package io.praval.internal.langchain4j;

import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.embedding.EmbeddingModel;
import dev.langchain4j.rag.RetrievalAugmentor;
import dev.langchain4j.rag.content.retriever.ContentRetriever;
import dev.langchain4j.store.embedding.EmbeddingStore;
import dev.langchain4j.store.memory.chat.ChatMemoryStore;
import io.praval.internal.boundary.ActiveBoundary;
import io.praval.internal.boundary.Boundary;
import io.praval.internal.boundary.BoundaryScope;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;

import org.springframework.aop.support.AopUtils;
import org.springframework.util.ReflectionUtils;

/**
 * Traces the calls made on a model, retriever or store, and lets its other methods be.
 */
final class ComponentInterceptor implements MethodInterceptor {

	static final List<Class<?>> TYPES = List.of(ChatModel.class, StreamingChatModel.class, EmbeddingModel.class,
			ContentRetriever.class, RetrievalAugmentor.class, EmbeddingStore.class, ChatMemoryStore.class);

	private final Object component;

	private final String name;

	/**
	 * For each method that has been called, the traced interface's method that it
	 * implements.
	 */
	private final Map<Method, Optional<Method>> declarations = new ConcurrentHashMap<>();

	ComponentInterceptor(Object component, String name) {
		this.component = component;
		this.name = name;
	}

	@Override
	public @Nullable Object invoke(MethodInvocation invocation) throws Throwable {
		Method declared = this.declarations.computeIfAbsent(invocation.getMethod(), this::declarationOf).orElse(null);
		if (declared == null) {
			return invocation.proceed();
		}
		Class<?> type = declared.getDeclaringClass();
		if (type == ChatModel.class || type == StreamingChatModel.class) {
			Object traced = (type == ChatModel.class) ? new TracedChatModel((ChatModel) this.component, false)
					: new TracedStreamingChatModel((StreamingChatModel) this.component, false);
			return AopUtils.invokeJoinpointUsingReflection(traced, declared, invocation.getArguments());
		}
		Boundary parent = LangChain4jAdapter.here();
		if (parent == null) {
			return invocation.proceed();
		}
		if (type == EmbeddingModel.class) {
			return EmbeddingCalls.trace((EmbeddingModel) this.component, parent, invocation);
		}
		Boundary boundary = StoreCalls.describe(parent, this.name, declared, invocation.getArguments());
		if (boundary != null) {
			return boundary.call(invocation::proceed);
		}
		// On one of the library's pools, this keeps the work below in the search.
		BoundaryScope scope = (parent != ActiveBoundary.peek()) ? parent.open() : null;
		try (scope) {
			return invocation.proceed();
		}
	}

	private Optional<Method> declarationOf(Method method) {
		return TYPES.stream()
			.filter((type) -> type.isInstance(this.component))
			.map((type) -> ReflectionUtils.findMethod(type, method.getName(), method.getParameterTypes()))
			.filter((declared) -> declared != null && isTraced(declared))
			.findFirst();
	}

	private boolean isTraced(Method declared) {
		String method = declared.getName();
		if (method.startsWith("chat")) {
			// A model's own version of a shorthand cannot be replaced by the interface's.
			return declared.getParameterTypes()[0] == ChatRequest.class
					|| AopUtils.getMostSpecificMethod(declared, Proxies.targetOf(this.component).getClass())
						.equals(declared);
		}
		return method.matches("(embed|retrieve|augment|search|add|remove)(All)?(Async)?|\\w+Messages(Async)?");
	}

}
