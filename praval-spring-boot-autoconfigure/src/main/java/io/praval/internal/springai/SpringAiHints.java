package io.praval.internal.springai;

import java.util.Optional;
import java.util.stream.Stream;

import io.praval.internal.ClassFiles;
import org.jspecify.annotations.Nullable;

import org.springframework.aot.hint.ReflectionHints;
import org.springframework.beans.factory.aot.BeanFactoryInitializationAotContribution;
import org.springframework.beans.factory.aot.BeanFactoryInitializationAotProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.core.type.ClassMetadata;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/**
 * Tells Spring AOT of the fields through which the adapter reaches Spring AI's objects:
 * the library's own, and those of the beans that hold one. The fields that are read only
 * to save work are left out, and a native image does that work.
 */
public final class SpringAiHints implements BeanFactoryInitializationAotProcessor {

	@Override
	public @Nullable BeanFactoryInitializationAotContribution processAheadOfTime(
			ConfigurableListableBeanFactory beans) {
		return beans.containsBeanDefinition("pravalSpringAiAdapter")
				? (generation, code) -> register(beans, generation.getRuntimeHints().reflection()) : null;
	}

	private static void register(ConfigurableListableBeanFactory beans, ReflectionHints hints) {
		ClassLoader loader = beans.getBeanClassLoader();
		Stream<Class<?>> library = ClassFiles.under(Slots.LIBRARY, loader)
			.map(ClassMetadata::getClassName)
			.filter((name) -> ClassUtils.isPresent(name, loader))
			.map((name) -> ClassUtils.resolveClassName(name, loader));
		Stream<Class<?>> holders = Stream.of(beans.getBeanDefinitionNames())
			.flatMap((name) -> Stream.ofNullable(beans.getType(name, false)));
		Stream.concat(library, holders).forEach((type) -> {
			Slots.in(type).forEach((slot) -> hints.registerField(slot.field()));
			if (type.getName().startsWith(Slots.LIBRARY)) {
				Stream.of(WatchedCallback.FIELD, Adoption.SHARED_MANAGER)
					.forEach((name) -> register(type, name, hints));
			}
		});
	}

	private static void register(Class<?> type, String field, ReflectionHints hints) {
		try {
			Optional.ofNullable(ReflectionUtils.findField(type, field)).ifPresent(hints::registerField);
		}
		catch (IllegalStateException ex) {
			// It needs a dependency that the application lacks, so it cannot be in use.
		}
	}

}
