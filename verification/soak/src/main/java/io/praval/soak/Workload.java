package io.praval.soak;

import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.opentelemetry.sdk.trace.SpanProcessor;
import io.praval.Praval;
import io.praval.RunOperation;
import io.praval.execution.ExecutionObservation;
import io.praval.execution.ObservationRecorder;
import io.praval.verification.TestApp;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.support.GenericApplicationContext;

/** An application, and the runs that the soak makes in it. Each run has five spans. */
final class Workload implements AutoCloseable {

	static final int SPANS_PER_RUN = 5;

	private static final int MAX_IN_FLIGHT = 64;

	final LongAdder records = new LongAdder();

	/**
	 * The sum of the numbers of the runs recorded, which a doubled and a missing record
	 * would upset.
	 */
	final LongAdder recordedNumbers = new LongAdder();

	private final ExecutorService pool = Executors.newFixedThreadPool(4);

	private final Semaphore inFlight = new Semaphore(MAX_IN_FLIGHT);

	private final ConfigurableApplicationContext context;

	private final Praval praval;

	Workload(Collector collector, String... properties) {
		this(collector, SpanProcessor.composite(), properties);
	}

	Workload(Collector collector, SpanProcessor check, String... properties) {
		this.context = new SpringApplicationBuilder(Application.class).web(WebApplicationType.NONE)
			.registerShutdownHook(false)
			.initializers((GenericApplicationContext beans) -> beans.registerBean(ObservationRecorder.class,
					() -> this::record))
			.initializers((GenericApplicationContext beans) -> beans.registerBean(SpanProcessor.class, () -> check))
			.properties("spring.main.banner-mode=off", "logging.level.root=off",
					TestApp.ENDPOINT_PROPERTY + "=" + collector.endpoint())
			.properties(properties)
			.run();
		this.praval = this.context.getBean(Praval.class);
	}

	private void record(ExecutionObservation record) {
		this.records.increment();
		this.recordedNumbers.add((Long) Objects.requireNonNull(record.attributes().get(TraceCheck.NUMBER.getKey())));
	}

	MeterRegistry meters() {
		return this.context.getBean(MeterRegistry.class);
	}

	long lostSpans() {
		return (long) meters().find("praval.telemetry.gaps")
			.tag("reason", (reason) -> reason.startsWith("export_"))
			.counters()
			.stream()
			.mapToDouble(Counter::count)
			.sum();
	}

	double activeRuns() {
		return meters().find("praval.execution.active").gauges().stream().mapToDouble(Gauge::value).sum();
	}

	/**
	 * One run in a hundred is abandoned; the rest are blocking, asynchronous, streamed or
	 * cancelled.
	 */
	void mixed(long number) {
		if (number % 100 == 99) {
			agent(number).call(() -> work(number).thenCompose((done) -> new CompletableFuture<String>()));
			return;
		}
		switch ((int) (number % 4)) {
			case 0 -> blocking(number);
			case 1 -> {
				this.inFlight.acquireUninterruptibly();
				agent(number).call(() -> CompletableFuture.supplyAsync(() -> work(number), this.praval.wrap(this.pool)))
					.whenComplete((answer, failure) -> this.inFlight.release());
			}
			default -> {
				this.inFlight.acquireUninterruptibly();
				agent(number)
					.call(() -> Mono.fromFuture(() -> work(number))
						.thenMany(Flux.range(0, 10).publishOn(Schedulers.parallel())))
					.take((number % 4 == 2) ? 20 : 2)
					.doFinally((signal) -> this.inFlight.release())
					.subscribe();
			}
		}
	}

	void blocking(long number) {
		agent(number).call(() -> work(number).join());
	}

	/** Makes a run in another's trace, as a context that leaked would. */
	void misplaced() {
		this.praval.workflow("other").attribute(TraceCheck.NUMBER.getKey(), 0L).run(() -> blocking(0));
	}

	/** Makes blocking runs at a steady rate, and returns the longest that one took. */
	Duration steady(int runsPerSecond, int seconds) {
		long start = System.nanoTime();
		long longest = 0;
		for (long i = 0; i < (long) runsPerSecond * seconds; i++) {
			LockSupport.parkNanos(start + i * 1_000_000_000L / runsPerSecond - System.nanoTime());
			long before = System.nanoTime();
			blocking(i);
			longest = Math.max(longest, System.nanoTime() - before);
		}
		return Duration.ofNanos(longest);
	}

	private RunOperation agent(long number) {
		return this.praval.agent("support")
			.conversationId("chat-" + number)
			.attribute(TraceCheck.NUMBER.getKey(), number);
	}

	private CompletableFuture<String> work(long number) {
		this.praval.currentRun().attribute(TraceCheck.OWN_TRACE.getKey(), this.praval.currentRun().traceId());
		this.praval.model().run(() -> {
			this.praval.provider("openai", "m").run((call) -> call.usage(90, 10).responseId("r" + number));
			this.praval.tool("lookup")
				.callId(Long.toString(number))
				.call(() -> this.praval.storage("sql", "query").call(() -> "shipped"));
		});
		return CompletableFuture.completedFuture("shipped");
	}

	@Override
	public void close() {
		this.pool.shutdown();
		this.context.close();
	}

	@EnableAutoConfiguration
	static class Application {

	}

}
