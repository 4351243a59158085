package io.praval.benchmarks.langchain4j;

import java.util.List;

import io.micrometer.observation.ObservationRegistry;
import io.praval.benchmarks.BenchmarkApp;
import io.praval.benchmarks.InEverySetting;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * A turn of two rounds and two tool calls on an in-process model. The peer makes the same
 * six spans with {@code @Observed}, a model listener and Micrometer's stock handlers.
 */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init")
public class LangChain4jTurnBenchmark extends InEverySetting {

	/** The chunks of the answer; 0 is a blocking turn. */
	@Param({ "0", "1000" })
	public int chunks;

	@Param({ "praval", "unobserved", "observed" })
	public String variant;

	private BenchmarkApp app;

	private Agents.Agent agent;

	@Setup
	public void start() {
		this.app = switch (this.variant) {
			case "praval" -> startApp(List.of(Agents.Annotated.class));
			case "unobserved" -> startApp(List.of(Agents.Agent.class), "praval.enabled=false");
			case "observed" -> startApp(List.of(Agents.Stock.class, Agents.StockTools.class), "praval.enabled=false",
					"management.observations.annotations.enabled=true");
			default -> throw new IllegalArgumentException("No variant " + this.variant);
		};
		boolean stock = this.variant.equals("observed");
		this.agent = this.app.bean(Agents.Agent.class);
		this.agent.use(
				new InProcessModel(this.chunks,
						stock ? List.of(new ObservingListener(this.app.bean(ObservationRegistry.class))) : List.of()),
				stock ? this.app.bean(Agents.StockTools.class) : new Agents.Tools());
		this.app.requireSpans(this.variant.equals("unobserved") ? 0 : 6, this::turn);
	}

	@TearDown
	public void stop() {
		this.app.close();
	}

	@Benchmark
	public String turn() {
		return this.agent.answer("Where is order 1042?", this.chunks > 0);
	}

}
