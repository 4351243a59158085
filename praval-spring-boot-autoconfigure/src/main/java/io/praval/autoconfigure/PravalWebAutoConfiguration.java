package io.praval.autoconfigure;

import io.praval.internal.async.CallableFollower;
import io.praval.internal.web.AsyncResponseFollower;
import io.praval.internal.web.EntityFollower;
import io.praval.internal.web.TaskFollower;

import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/**
 * Runs that return a {@code Callable}, an entity or one of Spring MVC's asynchronous
 * types.
 *
 * @since 0.1.0
 */
@AutoConfiguration(after = PravalAutoConfiguration.class)
@ConditionalOnPravalEnabled
public final class PravalWebAutoConfiguration {

	@Bean
	CallableFollower pravalCallableFollower() {
		return new CallableFollower();
	}

	@Configuration(proxyBeanMethods = false)
	@ConditionalOnClass(name = "org.springframework.http.HttpEntity")
	static class EntityConfiguration {

		@Bean
		EntityFollower pravalEntityFollower() {
			return new EntityFollower();
		}

	}

	@Configuration(proxyBeanMethods = false)
	@ConditionalOnClass(name = { "jakarta.servlet.ServletRequest",
			"org.springframework.web.servlet.mvc.method.annotation.ResponseBodyEmitter" })
	static class MvcConfiguration {

		@Bean
		AsyncResponseFollower pravalAsyncResponseFollower() {
			return new AsyncResponseFollower();
		}

		@Bean
		TaskFollower pravalTaskFollower() {
			return new TaskFollower();
		}

	}

}
