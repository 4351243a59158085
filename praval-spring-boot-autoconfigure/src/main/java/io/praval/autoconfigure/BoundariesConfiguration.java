package io.praval.autoconfigure;

import io.micrometer.observation.ObservationRegistry;
import io.praval.internal.async.FutureFollower;
import io.praval.internal.async.PendingBoundaryStarter;
import io.praval.internal.async.PublisherFollower;
import io.praval.internal.boundary.Boundaries;
import io.praval.internal.boundary.ResultFollower;
import io.praval.internal.boundary.Settings;
import io.praval.internal.content.ContentCapture;
import io.praval.internal.telemetry.Gaps;
import io.praval.internal.telemetry.Metrics;
import io.praval.internal.telemetry.Tracing;
import reactor.core.publisher.Flux;

import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Lazy;
import org.springframework.core.env.Environment;

/**
 * The engine that all boundaries share, a child context's too. Here and elsewhere that is
 * asked once and by name, since a condition on a type looks through every bean.
 */
@Configuration(proxyBeanMethods = false)
@ConditionalOnPravalEnabled
@ConditionalOnMissingBean(name = "pravalBoundaries")
class BoundariesConfiguration {

	@Bean
	Settings pravalSettings(PravalProperties properties, ApplicationContext context) {
		return CheckedSettings.of(properties, context.getEnvironment(), context.getClassLoader());
	}

	@Bean
	Gaps pravalGaps(ObjectProvider<Metrics> metrics) {
		return new Gaps(new Deferred<>(() -> metrics.getIfAvailable(() -> Metrics.NONE), Metrics.NONE));
	}

	@Bean
	ExtensionBeans pravalExtensionBeans(ApplicationContext context, Gaps gaps) {
		return new ExtensionBeans(context, gaps);
	}

	/** Never lazy, so that a bad setting stops start-up rather than the first run. */
	@Bean
	@Lazy(false)
	Boundaries pravalBoundaries(ExtensionBeans extensions, Settings settings, Gaps gaps,
			ObjectProvider<ObservationRegistry> registry, ObjectProvider<Tracing> tracing,
			ObjectProvider<Metrics> metrics, ObjectProvider<ContentCapture> content,
			ObjectProvider<ResultFollower> followers) {
		return new Boundaries(registry.getIfUnique(() -> ObservationRegistry.NOOP),
				tracing.getIfAvailable(() -> Tracing.NONE), metrics.getIfAvailable(() -> Metrics.NONE), gaps, settings,
				content.getIfAvailable(), followers.orderedStream().toList(), extensions::get);
	}

	@Bean
	FutureFollower pravalFutureFollower() {
		return new FutureFollower();
	}

	@Bean
	PendingBoundaryStarter pravalPendingBoundaryStarter() {
		return new PendingBoundaryStarter();
	}

	@Bean
	SmartInitializingSingleton pravalStartupLine(Environment environment, ObjectProvider<StartupLine.Export> export) {
		return () -> StartupLine.log(environment, export.getIfAvailable());
	}

	@Configuration(proxyBeanMethods = false)
	@ConditionalOnClass(Flux.class)
	static class ReactorConfiguration {

		@Bean
		PublisherFollower pravalPublisherFollower() {
			return new PublisherFollower();
		}

	}

}
