package io.praval.benchmarks.springai;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import io.micrometer.observation.contextpropagation.ObservationThreadLocalAccessor;
import io.praval.PravalAgent;
import io.praval.benchmarks.BenchmarkApp;
import io.praval.benchmarks.InEverySetting;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import reactor.core.publisher.Flux;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.observation.ChatModelMeterObservationHandler;
import org.springframework.ai.support.ToolCallbacks;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.boot.SpringBootVersion;

/**
 * One {@code ChatClient} turn with two tool calls. What a variant adds is its cost less
 * that of {@code unobserved}. Spring AI's meters are on in the others.
 */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init")
public class SpringAiTurnBenchmark extends InEverySetting {

	/** With none, the call blocks. */
	@Param({ "0", "1000" })
	public int chunks;

	/** {@code stock-in-parent} has one span around the turn, as ours has the run. */
	@Param({ "praval", "stock", "stock-in-parent", "unobserved" })
	public String variant;

	private BenchmarkApp app;

	private Desk desk;

	private ChatClient client;

	private ObservationRegistry registry;

	@Setup
	public void start() {
		measureReactorsThreadsToo();
		this.app = startApp(List.of(Desk.class), "praval.enabled=" + this.variant.equals("praval"));
		this.desk = this.app.bean(Desk.class);
		ObservationRegistry registry = this.variant.equals("unobserved") ? ObservationRegistry.NOOP
				: this.app.bean(ObservationRegistry.class);
		registry.observationConfig()
			.observationHandler(new ChatModelMeterObservationHandler(this.app.bean(MeterRegistry.class)));
		this.registry = registry;
		this.client = ChatClient.builder(new InProcessModel(registry, this.chunks), registry, null, null)
			.defaultToolCallbacks(ToolCallbacks.from(new Orders()))
			.build();
		// Each has a request, two rounds and two tools. We add the run, and Spring AI its
		// advisors.
		int advisors = SpringBootVersion.getVersion().startsWith("3.") ? 1 : 3;
		this.app.requireSpans(Map.of("praval", 6, "stock", 5 + advisors, "stock-in-parent", 6 + advisors)
			.getOrDefault(this.variant, 0), () -> {
				turn();
				// A stream's observations stop after its subscriber has been told.
				LockSupport.parkNanos(TimeUnit.SECONDS.toNanos(1));
			});
	}

	/** Spring AI moves a stream to them, and the profiler knows threads by name. */
	private static void measureReactorsThreadsToo() {
		Schedulers.setFactory(new Schedulers.Factory() {
			@Override
			public Scheduler newBoundedElastic(int threads, int queued, ThreadFactory factory, int idleSeconds) {
				return Schedulers.Factory.super.newBoundedElastic(threads, queued, (task) -> {
					Thread thread = new Thread(task, "jmh-worker-elastic");
					thread.setDaemon(true);
					return thread;
				}, idleSeconds);
			}
		});
	}

	@TearDown
	public void stop() {
		this.app.close();
	}

	@Benchmark
	public @Nullable String turn() {
		if (this.variant.equals("stock-in-parent")) {
			Observation parent = Observation.createNotStarted("support", this.registry);
			return parent.observe(() -> (this.chunks == 0) ? this.desk.answer(this.client)
					: this.desk.stream(this.client)
						.contextWrite((context) -> context.put(ObservationThreadLocalAccessor.KEY, parent))
						.blockLast());
		}
		return (this.chunks == 0) ? this.desk.answer(this.client) : this.desk.stream(this.client).blockLast();
	}

	public static class Desk {

		@PravalAgent("support")
		public @Nullable String answer(ChatClient client) {
			return client.prompt("Where is order 41?").call().content();
		}

		@PravalAgent("support")
		public Flux<String> stream(ChatClient client) {
			return client.prompt("Where is order 41?").stream().content();
		}

	}

	public static class Orders {

		@Tool(description = "Finds an order")
		public String find(String order) {
			return "packed";
		}

		@Tool(description = "Tracks a parcel")
		public String track(String order) {
			return "on its way";
		}

	}

}
