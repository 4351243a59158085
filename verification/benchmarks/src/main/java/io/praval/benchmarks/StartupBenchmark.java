package io.praval.benchmarks;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.context.annotation.ImportCandidates;
import org.springframework.context.annotation.ComponentScan;

/** A cold start of 2,000 beans and one agent, with Boot's tracing either way. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 0)
@Measurement(iterations = 1)
@SuppressWarnings("NullAway.Init")
public class StartupBenchmark {

	/**
	 * {@code scanned} beans are found in a jar and each takes another, as an
	 * application's do. {@code preloaded} ones are the cheapest there can be: their
	 * classes are loaded before the clock starts, and they depend on nothing.
	 */
	@Param({ "scanned", "preloaded" })
	public String beans;

	/** {@code observed} traces the same agent with Boot's own annotation. */
	@Param({ "praval", "boot-tracing", "observed" })
	public String variant;

	private final List<Class<?>> sources = new ArrayList<>();

	private ClassLoader loader;

	private String exclusions;

	private BenchmarkApp app;

	@Setup
	public void defineBeans() throws IOException, ClassNotFoundException {
		this.sources.add(isObserved() ? Desks.ObservedDesk.class : Desks.PravalDesk.class);
		boolean scanned = this.beans.equals("scanned");
		this.loader = GeneratedBeans.write(scanned);
		if (scanned) {
			this.sources.add(Scan.class);
		}
		else {
			for (int i = 0; i < GeneratedBeans.COUNT; i++) {
				this.sources.add(this.loader.loadClass(GeneratedBeans.className(i)));
			}
		}
		this.exclusions = "spring.autoconfigure.exclude=" + (this.variant.equals("praval") ? ""
				: ImportCandidates.load(AutoConfiguration.class, null)
					.getCandidates()
					.stream()
					.filter((name) -> name.startsWith("io.praval."))
					.collect(Collectors.joining(",")));
	}

	@Benchmark
	public void start() {
		Thread.currentThread().setContextClassLoader(this.loader);
		this.app = new BenchmarkApp(this.sources, this.exclusions,
				"management.observations.annotations.enabled=" + isObserved());
	}

	@TearDown
	public void stop() throws ClassNotFoundException {
		// Fails unless the beans were made.
		this.app.bean(this.loader.loadClass(GeneratedBeans.className(GeneratedBeans.COUNT - 1)));
		this.app.requireSpans(this.variant.equals("boot-tracing") ? 0 : 1,
				() -> this.app.bean(Desks.Desk.class).answer("?", 0));
		this.app.close();
	}

	private boolean isObserved() {
		return this.variant.equals("observed");
	}

	@ComponentScan(GeneratedBeans.PACKAGE)
	static class Scan {

	}

}
