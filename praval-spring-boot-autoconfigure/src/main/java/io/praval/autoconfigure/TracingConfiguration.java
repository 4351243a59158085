package io.praval.autoconfigure;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;

import io.micrometer.tracing.otel.bridge.OtelSpan;
import io.micrometer.tracing.otel.bridge.OtelTracer;
import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.trace.SpanProcessor;
import io.opentelemetry.sdk.trace.export.SpanExporter;
import io.opentelemetry.sdk.trace.samplers.Sampler;
import io.praval.internal.boundary.Settings;
import io.praval.internal.telemetry.Gaps;
import io.praval.internal.telemetry.Tracing;
import io.praval.internal.tracing.BoundaryTracingHandler;
import io.praval.internal.tracing.FailedRunBuffer;
import io.praval.internal.tracing.ForeignSpanHandler;
import io.praval.internal.tracing.OtelTracing;
import io.praval.internal.tracing.RunSampling;
import io.praval.internal.tracing.RunStamp;

import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.boot.actuate.autoconfigure.tracing.SdkTracerProviderBuilderCustomizer;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.core.env.Environment;

/** Spans, on the SDK that Boot or the application made. We never start one. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnPravalEnabled
@ConditionalOnClass(name = "io.micrometer.tracing.Tracer")
@ConditionalOnMissingBean(name = "pravalTracingHandler")
class TracingConfiguration {

	@Bean
	BoundaryTracingHandler pravalTracingHandler() {
		return new BoundaryTracingHandler();
	}

	@Configuration(proxyBeanMethods = false)
	@ConditionalOnClass({ OtelSpan.class, OpenTelemetrySdk.class })
	static class OpenTelemetryConfiguration {

		@Bean
		RunSampling pravalSampling(PravalProperties properties, Settings checked, Environment environment,
				ConfigurableListableBeanFactory beans, ObjectProvider<FailedRunBuffer> buffer) {
			boolean chosen = environment.containsProperty("management.tracing.sampling.probability")
					|| environment.containsProperty("management.opentelemetry.tracing.sampler")
					|| Arrays.stream(beans.getBeanNamesForType(Sampler.class, true, false))
						.anyMatch((name) -> !isBoots(name, beans));
			return new RunSampling(properties.getSampling().getProbability(), chosen, buffer.getIfAvailable());
		}

		@Bean
		@ConditionalOnPravalEnabled(value = "praval.sampling.keep-failed", byDefault = false)
		FailedRunBuffer pravalFailedRunBuffer(PravalProperties properties, BeanFactory beans, Gaps gaps) {
			return new FailedRunBuffer(properties.getSampling().getKeepFailedMaxSpans(), new Deferred<>(
					() -> beans.getBeanProvider(SpanProcessor.class).orderedStream().toList(), List.of()), gaps);
		}

		@Bean
		Tracing pravalTracing(ObjectProvider<OpenTelemetry> sdks, ObjectProvider<io.micrometer.tracing.Tracer> tracers,
				RunSampling sampling) {
			OpenTelemetry openTelemetry = sdks.getIfUnique();
			io.micrometer.tracing.Tracer tracer = tracers.getIfUnique();
			// Beside Brave, our spans and the application's would be in separate traces.
			if (openTelemetry == null || !(tracer == null || tracer == io.micrometer.tracing.Tracer.NOOP
					|| tracer instanceof OtelTracer)) {
				return Tracing.NONE;
			}
			sampling.bindTo(openTelemetry);
			return new OtelTracing(openTelemetry, sampling);
		}

		@Bean
		ForeignSpanHandler pravalForeignSpanHandler() {
			return new ForeignSpanHandler();
		}

		@Bean
		RunStamp pravalRunStamp() {
			return new RunStamp();
		}

		@Bean
		StartupLine.Export pravalExport(Tracing tracing, RunSampling sampling, ConfigurableListableBeanFactory beans) {
			boolean ownSdk = Arrays.stream(beans.getBeanNamesForType(OpenTelemetry.class, true, false))
				.anyMatch((name) -> !isBoots(name, beans));
			List<String> exporters = beans.getBeanProvider(SpanExporter.class)
				.orderedStream()
				.map((exporter) -> exporter.getClass().getSimpleName())
				.toList();
			return new StartupLine.Export(tracing != Tracing.NONE, ownSdk, exporters,
					beans.containsBean("pravalWorkbenchSpanProcessor"), sampling.describe());
		}

		private static boolean isBoots(String bean, ConfigurableListableBeanFactory beans) {
			Method factory = (beans.containsBeanDefinition(bean)
					&& beans.getMergedBeanDefinition(bean) instanceof RootBeanDefinition definition)
							? definition.getResolvedFactoryMethod() : null;
			return factory != null && factory.getDeclaringClass().getName().startsWith("org.springframework.boot.");
		}

		@Configuration(proxyBeanMethods = false)
		@ConditionalOnClass(SdkTracerProviderBuilderCustomizer.class)
		static class Boot3Configuration {

			/** First, so that a customizer of the application's has the last word. */
			@Bean
			@Order(Ordered.HIGHEST_PRECEDENCE)
			SdkTracerProviderBuilderCustomizer pravalSamplingCustomizer(RunSampling sampling,
					ObjectProvider<Sampler> sampler) {
				return (builder) -> sampling.install(builder, sampler.getObject());
			}

		}

	}

}
