package io.praval.verification.retry;

import java.util.List;
import java.util.function.Supplier;

import io.praval.Praval;
import io.praval.PravalTool;
import io.praval.verification.TestApp;
import org.junit.jupiter.api.Test;

import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.retry.annotation.Backoff;
import org.springframework.retry.annotation.EnableRetry;
import org.springframework.retry.annotation.Recover;
import org.springframework.retry.annotation.Retryable;
import org.springframework.retry.interceptor.RetryInterceptorBuilder;
import org.springframework.retry.interceptor.RetryOperationsInterceptor;
import org.springframework.retry.support.RetryTemplate;

import static org.assertj.core.api.Assertions.assertThat;

class SpringRetryTests extends RetryScenarios {

	@Override
	TestApp start() {
		String resilience4j = "io.github.resilience4j." + (TestApp.BOOT_4 ? "springboot" : "springboot3");
		return TestApp.start(List.of(Desk.class, Recovering.class, Intercepted.class, Retrying.class),
				"spring.autoconfigure.exclude=%1$s.retry.autoconfigure.RetryAutoConfiguration,%1$s.retry.autoconfigure.RetryMetricsAutoConfiguration"
					.formatted(resilience4j));
	}

	@Override
	String retry(Supplier<String> work) {
		return this.app.bean(RetryTemplate.class).execute(context -> work.get());
	}

	@Test
	void recoveryIsNoFurtherRetry() {
		assertThat(inRun(() -> this.app.bean(Recovering.class).refund(new Flaky(9)))).isEqualTo("later");
		assertRetries("refund", BUSY, 1);
		assertAttempts("ERROR", "ERROR");
	}

	@Test
	void aTemplateInsideAProviderCallIsLeftToTheModelsAdapter() {
		inRun(() -> this.app.bean(Praval.class).provider("openai", "gpt").call(() -> retry(new Flaky(1)::call)));
		assertRetries("openai", BUSY, 0);
	}

	@Test
	void anAnnotationThatRetriesThroughATemplateBeanCountsOnce() {
		assertThat(inRun(() -> this.app.bean(Intercepted.class).refund(new Flaky(2)))).isEqualTo("done");
		assertRetries("refund", BUSY, 2);
		assertAttempts("ERROR", "ERROR", "OK");
	}

	@EnableRetry
	@Configuration(proxyBeanMethods = false)
	static class Retrying {

		@Bean
		RetryTemplate patient() {
			return RetryTemplate.builder().maxAttempts(3).fixedBackoff(20).build();
		}

		@Bean
		RetryOperationsInterceptor patiently(RetryTemplate patient) {
			return RetryInterceptorBuilder.stateless().retryOperations(patient).build();
		}

	}

	static class Recovering {

		@PravalTool
		@Retryable(maxAttempts = 2, backoff = @Backoff(20))
		public String refund(Flaky flaky) {
			return flaky.call();
		}

		@Recover
		public String later(IllegalStateException failure) {
			return "later";
		}

	}

	static class Intercepted {

		@PravalTool
		@Retryable(interceptor = "patiently")
		public String refund(Flaky flaky) {
			return flaky.call();
		}

	}

}
