package io.praval.benchmarks;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** The yardstick: a workflow, an agent and three tools, through annotations. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init")
public class FiveSpanBenchmark {

	@Param({ "true", "false" })
	public boolean sampled;

	@Param({ "praval", "praval-recorded", "praval-content", "observed", "with-span", "sdk" })
	public String variant;

	private BenchmarkApp app;

	private Desks.Desk desk;

	@Setup
	public void start() {
		this.app = Variants.start(this.variant, this.sampled);
		this.desk = this.app.bean(Desks.Desk.class);
		this.app.requireSpans(5, this::run);
	}

	@TearDown
	public void stop() {
		this.app.close();
	}

	@Benchmark
	public String run() {
		return this.desk.handle("chat-1", "Where is order 1042?", 3);
	}

}
