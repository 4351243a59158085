package io.praval.autoconfigure;

import io.praval.internal.aop.AdvisorPlacement;
import io.praval.internal.aop.BoundaryAdvisor;
import io.praval.internal.async.TaskExecutorDecoration;
import io.praval.internal.boundary.Boundaries;

import org.springframework.aop.config.AopConfigUtils;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.ImportBeanDefinitionRegistrar;
import org.springframework.context.annotation.Role;
import org.springframework.core.env.Environment;
import org.springframework.core.type.AnnotationMetadata;

/** What acts on the application's beans: the aspect, and the executors' decorator. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnPravalEnabled
@Import(AopConfiguration.AutoProxying.class)
class AopConfiguration {

	@Bean
	@Role(BeanDefinition.ROLE_INFRASTRUCTURE)
	static BoundaryAdvisor pravalAdvisor(BeanFactory beanFactory) {
		return new BoundaryAdvisor(beanFactory, Deferred.orNull(() -> beanFactory.getBean(Boundaries.class)));
	}

	@Bean
	static AdvisorPlacement pravalAdvisorPlacement(BoundaryAdvisor pravalAdvisor, Environment environment) {
		return new AdvisorPlacement(pravalAdvisor,
				environment.getProperty("spring.aop.proxy-target-class", Boolean.class, true)
						&& environment.getProperty("spring.aop.auto", Boolean.class, true));
	}

	@Bean
	static TaskExecutorDecoration pravalTaskExecutorDecoration() {
		return new TaskExecutorDecoration();
	}

	/**
	 * As {@code @EnableTransactionManagement} does, for when Boot's own is switched off.
	 */
	static class AutoProxying implements ImportBeanDefinitionRegistrar {

		@Override
		public void registerBeanDefinitions(AnnotationMetadata metadata, BeanDefinitionRegistry registry) {
			AopConfigUtils.registerAutoProxyCreatorIfNecessary(registry);
		}

	}

}
