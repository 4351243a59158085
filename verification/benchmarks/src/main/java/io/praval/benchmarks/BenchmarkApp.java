package io.praval.benchmarks;

import java.util.Collection;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;

import io.opentelemetry.sdk.common.CompletableResultCode;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.data.SpanData;
import io.opentelemetry.sdk.trace.export.SpanExporter;

import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/**
 * A real Boot application with a Prometheus registry and Boot's batch span processor, in
 * front of an exporter that only counts. Every trace is sampled unless a property says
 * not.
 */
public final class BenchmarkApp implements AutoCloseable {

	static final String PROBABILITY = "management.tracing.sampling.probability";

	private final ConfigurableApplicationContext context;

	/** Starts with these beans or configurations, and {@code key=value} properties. */
	public BenchmarkApp(List<Class<?>> beans, String... properties) {
		this.context = new SpringApplicationBuilder(beans.toArray(Class<?>[]::new)).sources(Telemetry.class)
			.web(WebApplicationType.NONE)
			.registerShutdownHook(false)
			.properties("spring.main.banner-mode=off", "logging.level.root=error", PROBABILITY + "=1")
			.properties(properties)
			.run();
	}

	public <T> T bean(Class<T> type) {
		return this.context.getBean(type);
	}

	/**
	 * Fails the benchmark unless one go of the work exports this many spans, or none if
	 * nothing is sampled.
	 */
	public void requireSpans(long sampled, Runnable work) {
		long expected = "0".equals(this.context.getEnvironment().getProperty(PROBABILITY)) ? 0 : sampled;
		long before = exported();
		work.run();
		long made = exported() - before;
		if (made != expected) {
			throw new IllegalStateException("Expected " + expected + " spans, but the work exported " + made);
		}
	}

	private long exported() {
		bean(SdkTracerProvider.class).forceFlush().join(30, TimeUnit.SECONDS);
		return bean(CountingExporter.class).spans.sum();
	}

	@Override
	public void close() {
		this.context.close();
	}

	@Configuration(proxyBeanMethods = false)
	@EnableAutoConfiguration
	@Import(CountingExporter.class)
	static class Telemetry {

	}

	static class CountingExporter implements SpanExporter {

		private final LongAdder spans = new LongAdder();

		@Override
		public CompletableResultCode export(Collection<SpanData> batch) {
			this.spans.add(batch.size());
			return flush();
		}

		@Override
		public CompletableResultCode flush() {
			return CompletableResultCode.ofSuccess();
		}

		@Override
		public CompletableResultCode shutdown() {
			return flush();
		}

	}

}
