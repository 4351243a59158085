package io.praval.internal.langchain4j;

import java.lang.reflect.Field;
import java.util.List;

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

	private static final List<String> FRAMEWORKS = List.of("java.", "org.springframework.", "io.micrometer.",
			"io.opentelemetry.", "io.praval.internal.", LibraryTypes.ROOT);

	private HeldModels() {
	}

	static void watchIn(Object bean) {
		if (!isApplications(bean.getClass())) {
			return;
		}
		try {
			// Static fields too, which Fields leaves out.
			ReflectionUtils.doWithFields(bean.getClass(), (field) -> {
				if (field.trySetAccessible() && field.get(bean) != null) {
					HiddenParts.trace(field.get(bean));
				}
			}, HeldModels::holdsModel);
		}
		catch (IllegalStateException ex) {
			logger.debug("A field's type is not on the class path", ex);
		}
	}

	private static boolean isApplications(Class<?> type) {
		for (String framework : FRAMEWORKS) {
			if (type.getName().startsWith(framework)) {
				return false;
			}
		}
		return true;
	}

	private static boolean holdsModel(Field field) {
		Class<?> type = field.getType();
		return LibraryTypes.include(type) && isApplications(field.getDeclaringClass())
				&& (ChatModel.class.isAssignableFrom(type) || StreamingChatModel.class.isAssignableFrom(type)
						|| EmbeddingModel.class.isAssignableFrom(type));
	}

}
