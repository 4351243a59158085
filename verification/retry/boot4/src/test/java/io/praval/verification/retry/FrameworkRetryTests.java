package io.praval.verification.retry;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

import io.praval.boot4.autoconfigure.PravalCoreRetryAutoConfiguration;
import io.praval.verification.TestApp;
import org.junit.jupiter.api.Test;

import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.retry.RetryListener;
import org.springframework.core.retry.RetryPolicy;
import org.springframework.core.retry.RetryTemplate;
import org.springframework.resilience.annotation.EnableResilientMethods;
import org.springframework.resilience.annotation.Retryable;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.Mockito.mock;

class FrameworkRetryTests extends ReactiveRetryScenarios {

	@Override
	TestApp start() {
		return TestApp.start(List.of(ResilientDesk.class, Retrying.class));
	}

	@Override
	String retry(Supplier<String> work) {
		return this.app.bean(RetryTemplate.class).invoke(work);
	}

	@Test
	void theTemplateKeepsItsOwnListener() {
		AtomicInteger heard = this.app.bean(Retrying.class).heard;
		heard.set(0);
		inRun(() -> retry(new Flaky(2)::call));
		assertThat(heard).hasValue(2);
		assertRetries("patient", BUSY, 2);
	}

	@Test
	void aTestsMockOfATemplateDoesNotStopStartUp() {
		new ApplicationContextRunner().withConfiguration(AutoConfigurations.of(PravalCoreRetryAutoConfiguration.class))
			.withBean(RetryTemplate.class, () -> mock(RetryTemplate.class))
			.run((context) -> assertThat(context).hasNotFailed().hasBean("pravalCoreRetryTemplates"));
	}

	@EnableResilientMethods
	@Configuration(proxyBeanMethods = false)
	static class Retrying {

		final AtomicInteger heard = new AtomicInteger();

		@Bean
		RetryTemplate patient() {
			RetryTemplate template = new RetryTemplate(
					RetryPolicy.builder().maxRetries(2).delay(Duration.ofMillis(20)).build());
			template.setRetryListener(new RetryListener() {
				@Override
				public void beforeRetry(RetryPolicy policy, org.springframework.core.retry.Retryable<?> retryable) {
					Retrying.this.heard.incrementAndGet();
				}
			});
			return template;
		}

	}

	@Retryable(includes = IllegalStateException.class, maxRetries = 2, delay = 20)
	static class ResilientDesk extends Retried {

	}

}
