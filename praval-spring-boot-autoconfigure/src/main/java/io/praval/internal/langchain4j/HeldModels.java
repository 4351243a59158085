package io.praval.internal.langchain4j;

import java.util.stream.Stream;

import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.embedding.EmbeddingModel;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

import org.springframework.util.ReflectionUtils;

/**
 * Finds the models in a bean's fields. One that the bean built for itself stays untraced,
 * but once its HTTP client is watched, its first call can say so.
 */
final class HeldModels {

	private static final Logger logger = LoggerFactory.getLogger("praval");

	private HeldModels() {
	}

	static void watchIn(Object bean) {
		try {
			for (Class<?> type = bean.getClass(); isApplications(type); type = type.getSuperclass()) {
				ReflectionUtils.doWithLocalFields(type, (field) -> {
					if (isModel(field.getType()) && field.trySetAccessible() && field.get(bean) != null) {
						HiddenParts.trace(field.get(bean));
					}
				});
			}
		}
		catch (IllegalStateException ex) {
			logger.debug("A field's type is not on the class path", ex);
		}
	}

	private static boolean isApplications(Class<?> type) {
		return Stream.of("java.", "org.springframework.", "io.micrometer.", "io.opentelemetry.", "dev.langchain4j.")
			.noneMatch(type.getName()::startsWith);
	}

	private static boolean isModel(Class<?> type) {
		return Stream.of(ChatModel.class, StreamingChatModel.class, EmbeddingModel.class)
			.anyMatch((model) -> model.isAssignableFrom(type));
	}

}
