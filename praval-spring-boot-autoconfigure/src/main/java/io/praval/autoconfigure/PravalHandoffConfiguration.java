package io.praval.autoconfigure;

import java.util.List;
import java.util.function.Supplier;

import io.micrometer.tracing.otel.bridge.OtelSpan;
import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.context.propagation.ContextPropagators;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.praval.internal.boundary.Boundaries;
import io.praval.internal.handoff.Arrivals;
import io.praval.internal.handoff.Destinations;
import io.praval.internal.handoff.Handoffs;
import io.praval.internal.handoff.OtelPropagation;
import io.praval.internal.handoff.Propagation;
import io.praval.internal.telemetry.Tracing;

import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** What the brokers' adapters share. An application with neither has none of it. */
@Configuration(proxyBeanMethods = false)
final class PravalHandoffConfiguration {

	@Bean
	Destinations pravalDestinations(PravalHandoffProperties properties, ObjectProvider<Propagation> propagation) {
		return new Destinations(properties.getDestinations(), propagation.getIfAvailable(() -> Propagation.NONE));
	}

	static Supplier<Destinations> destinations(BeanFactory beans) {
		return new Deferred<>(() -> beans.getBean(Destinations.class), new Destinations(List.of(), Propagation.NONE));
	}

	static Supplier<Propagation> propagation(BeanFactory beans) {
		return new Deferred<>(() -> beans.getBeanProvider(Propagation.class).getIfAvailable(() -> Propagation.NONE),
				Propagation.NONE);
	}

	static Supplier<Arrivals> arrivals(BeanFactory beans) {
		Handoffs handoffs = new Handoffs(beans.getBean(Boundaries.class));
		Propagation propagation = propagation(beans).get();
		return () -> new Arrivals(handoffs, propagation);
	}

	@Configuration(proxyBeanMethods = false)
	@ConditionalOnClass({ OtelSpan.class, OpenTelemetrySdk.class })
	static class OpenTelemetryConfiguration {

		/**
		 * Boot's observations use its propagators, even beside the application's own SDK.
		 */
		@Bean
		Propagation pravalPropagation(Tracing tracing, ObjectProvider<ContextPropagators> boots,
				ObjectProvider<OpenTelemetry> sdk) {
			return (tracing == Tracing.NONE) ? Propagation.NONE : new OtelPropagation(
					boots.getIfUnique(() -> sdk.getObject().getPropagators()).getTextMapPropagator());
		}

	}

}
