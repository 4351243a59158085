package io.praval.verification.retry;

import java.util.stream.Stream;

import io.github.resilience4j.retry.annotation.Retry;
import io.praval.autoconfigure.PravalAutoConfiguration;
import io.praval.autoconfigure.PravalRetryAutoConfiguration;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Flux;

import org.springframework.aop.framework.Advised;
import org.springframework.aot.hint.RuntimeHints;
import org.springframework.beans.BeanUtils;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.annotation.ImportRuntimeHints;
import org.springframework.retry.support.RetryTemplate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.springframework.aot.hint.predicate.RuntimeHintsPredicates.reflection;

@SuppressWarnings("removal")
class RetryHintsTests {

	private static final RuntimeHints hints = new RuntimeHints();

	@BeforeAll
	static void registerImportedHints() {
		new ApplicationContextRunner()
			.withConfiguration(AutoConfigurations.of(PravalAutoConfiguration.class, PravalRetryAutoConfiguration.class))
			.run((context) -> Stream.of(context.getBeanNamesForAnnotation(ImportRuntimeHints.class))
				.flatMap((name) -> Stream.of(context.findAnnotationOnBean(name, ImportRuntimeHints.class).value()))
				.forEach((registrar) -> BeanUtils.instantiateClass(registrar)
					.registerHints(hints, context.getClassLoader())));
	}

	@Test
	void coverWhatIsReachedByReflection() {
		assertThat(reflection().onField(RetryTemplate.class, "backOffPolicy")).accepts(hints);
		assertThat(reflection().onMethod(Retry.class, "name").invoke()).accepts(hints);
		assertThat(reflection().onMethod(Advised.class, "getAdvisors").invoke()).accepts(hints);
		assertThat(reflection().onType(Flux.class)).accepts(hints);
	}

}
