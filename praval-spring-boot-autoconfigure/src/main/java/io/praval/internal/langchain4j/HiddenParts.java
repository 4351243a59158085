package io.praval.internal.langchain4j;

import java.lang.reflect.Field;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.embedding.EmbeddingModel;
import dev.langchain4j.rag.content.retriever.ContentRetriever;
import io.praval.internal.Fields;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

import org.springframework.util.ReflectionUtils;

/**
 * Traces what LangChain4j's objects keep to themselves: a model's HTTP client, and the
 * models inside a retriever or an augmentor. The library has no hook for either once the
 * object is built, so the fields that hold them are given a wrapper. Only fields of the
 * library's own classes are written.
 */
final class HiddenParts {

	/** By name, since models on a vendor's SDK come without this module. */
	static final String HTTP_CLIENT = "dev.langchain4j.http.client.HttpClient";

	/** The packages whose objects are looked into. */
	static final List<String> PACKAGES = List.of("dev.langchain4j.model.", "dev.langchain4j.rag.");

	private static final Logger logger = LoggerFactory.getLogger("praval");

	private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());

	private HiddenParts() {
	}

	/** Wraps the parts that are not wrapped yet, and returns the object itself. */
	static synchronized <T> T trace(T component) {
		try {
			new HiddenParts().visit(Proxies.targetOf(component));
		}
		catch (RuntimeException | LinkageError ex) {
			logger.warn("Praval cannot see inside {}, so its retries and inner model calls are not traced: {}",
					component.getClass().getName(), ex.toString());
		}
		return component;
	}

	private void visit(@Nullable Object value) {
		if (value == null || value instanceof Traced || !this.seen.add(value)) {
			return;
		}
		if (value instanceof Collection<?> || value instanceof Map<?, ?>) {
			// Routers keep their retrievers so.
			Collection<?> items = (value instanceof Map<?, ?> map) ? map.values() : (Collection<?>) value;
			items.stream().takeWhile(ContentRetriever.class::isInstance).forEach(this::visit);
		}
		else if (mayHoldParts(value.getClass()) && !(value instanceof Enum<?>)) {
			Fields.matching(value.getClass(), (field) -> mayHoldParts(field.getDeclaringClass()))
				.forEach((field) -> visit(value, field));
		}
	}

	private void visit(Object owner, Field field) {
		Object part = ReflectionUtils.getField(field, owner);
		if (part == null || part instanceof Traced) {
			return;
		}
		if (field.getType().getName().equals(HTTP_CLIENT)) {
			ReflectionUtils.setField(field, owner, Proxies.ofInterfaces(part, new HttpAttempts()));
			return;
		}
		visit(part);
		// The library's decorators of a model pass its usage on, and are traced in its
		// place.
		if ((field.getType() == ChatModel.class || field.getType() == EmbeddingModel.class)
				&& !field.getType().isInstance(owner)) {
			ReflectionUtils.setField(field, owner,
					Proxies.ofInterfaces(part, new ComponentInterceptor(part, field.getName())));
		}
	}

	private static boolean mayHoldParts(Class<?> type) {
		return !type.isRecord() && !type.isHidden() && PACKAGES.stream().anyMatch(type.getName()::startsWith);
	}

}
