package io.praval.boot4.autoconfigure;

import io.micrometer.core.instrument.MeterRegistry;
import io.opentelemetry.sdk.trace.samplers.Sampler;
import io.praval.autoconfigure.PravalAutoConfiguration;
import io.praval.internal.export.CountedExporter;
import io.praval.internal.telemetry.Gaps;
import io.praval.internal.tracing.RunSampling;

import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.micrometer.observation.autoconfigure.ObservationHandlerGroup;
import org.springframework.boot.micrometer.tracing.opentelemetry.autoconfigure.SdkTracerProviderBuilderCustomizer;
import org.springframework.boot.micrometer.tracing.opentelemetry.autoconfigure.SpanExporters;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;

/**
 * Installs the sampling of runs and the counting of lost spans through Boot 4's own
 * types.
 *
 * @since 0.1.0
 */
@AutoConfiguration(after = PravalAutoConfiguration.class)
@ConditionalOnClass({ SdkTracerProviderBuilderCustomizer.class, Sampler.class })
@ConditionalOnBean(name = "pravalSampling")
public final class PravalBoot4TracingAutoConfiguration {

	/** First, so that a customizer of the application's has the last word. */
	@Bean
	@Order(Ordered.HIGHEST_PRECEDENCE)
	SdkTracerProviderBuilderCustomizer pravalSamplingCustomizer(RunSampling sampling, ObjectProvider<Sampler> sampler) {
		return (builder) -> sampling.install(builder, sampler.getObject());
	}

	/**
	 * Wraps the list that Boot exports to, so that the exporter beans keep their types.
	 */
	@Bean
	static BeanPostProcessor pravalExporterCounting(ObjectProvider<Gaps> gaps) {
		return new BeanPostProcessor() {
			@Override
			public Object postProcessAfterInitialization(Object bean, String name) {
				return (bean instanceof SpanExporters exporters)
						? SpanExporters.of(CountedExporter.all(exporters.list(), gaps.getObject())) : bean;
			}
		};
	}

	@Configuration(proxyBeanMethods = false)
	@ConditionalOnClass({ ObservationHandlerGroup.class, MeterRegistry.class })
	static class MetersConfiguration {

		@Bean
		static BeanPostProcessor pravalMeterHandlerBypass() {
			return new BeanPostProcessor() {
				@Override
				public Object postProcessAfterInitialization(Object bean, String name) {
					// Boot's own group, by the name of its bean.
					return (bean instanceof ObservationHandlerGroup group
							&& name.equals("tracingObservationHandlerGroup")) ? new MeterHandlerBypass(group) : bean;
				}
			};
		}

	}

}
