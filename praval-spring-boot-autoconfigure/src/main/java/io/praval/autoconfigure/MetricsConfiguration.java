package io.praval.autoconfigure;

import io.micrometer.core.instrument.MeterRegistry;
import io.praval.internal.boundary.Settings;
import io.praval.internal.metrics.BoundaryMeterHandler;
import io.praval.internal.metrics.MicrometerMetrics;
import io.praval.internal.telemetry.Gaps;
import io.praval.internal.telemetry.Metrics;

import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Meters, if the application has a registry. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnPravalEnabled
@ConditionalOnClass(MeterRegistry.class)
@ConditionalOnMissingBean(name = "pravalMetrics")
class MetricsConfiguration {

	@Bean
	Metrics pravalMetrics(ObjectProvider<MeterRegistry> registries, PravalProperties properties, Settings settings,
			Gaps gaps) {
		MeterRegistry registry = registries.getIfUnique();
		return (registry != null) ? new MicrometerMetrics(registry, properties.getMetrics().getMaxTagValues(),
				settings.metricTags(), gaps) : Metrics.NONE;
	}

	@Bean
	BoundaryMeterHandler pravalMeterHandler() {
		return new BoundaryMeterHandler();
	}

}
