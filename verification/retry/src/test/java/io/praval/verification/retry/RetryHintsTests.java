package io.praval.verification.retry;

import io.github.resilience4j.retry.annotation.Retry;
import io.praval.autoconfigure.PravalAutoConfiguration;
import io.praval.autoconfigure.PravalRetryAutoConfiguration;
import io.praval.verification.Hints;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Flux;

import org.springframework.aop.framework.Advised;
import org.springframework.aot.hint.RuntimeHints;
import org.springframework.retry.support.RetryTemplate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.springframework.aot.hint.predicate.RuntimeHintsPredicates.reflection;

@SuppressWarnings("removal")
class RetryHintsTests {

	private static final RuntimeHints hints = Hints.importedBy(PravalAutoConfiguration.class,
			PravalRetryAutoConfiguration.class);

	@Test
	void coverWhatIsReachedByReflection() {
		assertThat(reflection().onField(RetryTemplate.class, "backOffPolicy")).accepts(hints);
		assertThat(reflection().onMethod(Retry.class, "name").invoke()).accepts(hints);
		assertThat(reflection().onMethod(Advised.class, "getAdvisors").invoke()).accepts(hints);
		assertThat(reflection().onType(Flux.class)).accepts(hints);
	}

}
