package io.praval.verification;

import java.lang.reflect.Constructor;
import java.util.Objects;
import java.util.stream.Stream;

import org.springframework.aot.generate.DefaultGenerationContext;
import org.springframework.aot.generate.InMemoryGeneratedFiles;
import org.springframework.aot.hint.RuntimeHints;
import org.springframework.beans.BeanUtils;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.annotation.ImportRuntimeHints;
import org.springframework.context.aot.ApplicationContextAotGenerator;
import org.springframework.javapoet.ClassName;
import org.springframework.util.ClassUtils;

/** What Spring AOT is told. */
public final class Hints {

	private Hints() {
	}

	/** The hints that these auto-configurations import, and no others. */
	public static RuntimeHints importedBy(Class<?>... autoConfigurations) {
		RuntimeHints hints = new RuntimeHints();
		new ApplicationContextRunner().withConfiguration(AutoConfigurations.of(autoConfigurations))
			.run((context) -> Stream.of(context.getBeanNamesForAnnotation(ImportRuntimeHints.class))
				.flatMap((name) -> Stream.ofNullable(context.findAnnotationOnBean(name, ImportRuntimeHints.class)))
				.flatMap((imports) -> Stream.of(imports.value()))
				.forEach((registrar) -> BeanUtils.instantiateClass(registrar)
					.registerHints(hints, context.getClassLoader())));
		return hints;
	}

	/** The hints from processing a context of these beans ahead of time. */
	public static RuntimeHints generatedFor(Class<?>... beans) {
		AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext();
		context.register(beans);
		// The type of the name generator differs between Spring 6 and 7.1.
		Constructor<?> constructor = Stream.of(DefaultGenerationContext.class.getConstructors())
			.filter((candidate) -> candidate.getParameterCount() == 2)
			.findFirst()
			.orElseThrow();
		Object names = BeanUtils.instantiateClass(
				Objects.requireNonNull(
						ClassUtils.getConstructorIfAvailable(constructor.getParameterTypes()[0], ClassName.class)),
				ClassName.get(beans[0]));
		DefaultGenerationContext generation = (DefaultGenerationContext) BeanUtils.instantiateClass(constructor, names,
				new InMemoryGeneratedFiles());
		new ApplicationContextAotGenerator().processAheadOfTime(context, generation);
		return generation.getRuntimeHints();
	}

}
