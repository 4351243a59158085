package io.praval.soak;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

import io.praval.verification.TestApp;

import org.springframework.boot.SpringBootVersion;

/**
 * Load and collector faults on loopback, bounded in count and time. Exits 1 if a check
 * fails.
 */
public final class Soak {

	private static final int RUNS = 1_000_000;

	private static final String QUEUE = TestApp.BOOT_4 ? "management.opentelemetry.tracing.export.max-queue-size"
			: "management.tracing.opentelemetry.export.max-queue-size";

	private static boolean failed;

	private Soak() {
	}

	public static void main(String[] arguments) throws IOException {
		System.out.printf("%nSpring Boot %s, heap of %d MB%n", SpringBootVersion.getVersion(),
				Runtime.getRuntime().maxMemory() >> 20);
		millionRuns();
		steadyLoad(200);
		steadyLoad(2000, QUEUE + "=16384");
		faults();
		System.exit(failed ? 1 : 0);
	}

	private static void millionRuns() throws IOException {
		TraceCheck traces = new TraceCheck(RUNS);
		try (Collector collector = new Collector();
				Workload load = new Workload(collector, traces, "praval.run.max-duration=5s")) {
			long earlyHeap = 0;
			long earlyMeters = 0;
			for (int i = 0; i < RUNS; i++) {
				load.mixed(i);
				if (i == RUNS / 10) {
					await(() -> load.activeRuns() == 0);
					earlyHeap = heapKb();
					earlyMeters = boundaryMeters(load);
				}
			}
			await(() -> load.activeRuns() == 0);
			await(() -> collector.spans.sum() + load.lostSpans() == (long) RUNS * Workload.SPANS_PER_RUN);
			long heap = heapKb();
			check(load.activeRuns() == 0, "a million mixed runs leave %.0f active", load.activeRuns());
			check(load.records.sum() == RUNS && load.recordedNumbers.sum() == (long) RUNS * (RUNS - 1) / 2,
					"they give %d records, one for each", load.records.sum());
			check(heap < earlyHeap + 4096, "live heap is %d KB after 100,000 and %d KB after all", earlyHeap, heap);
			check(boundaryMeters(load) == earlyMeters, "meters are %d and %d", earlyMeters, boundaryMeters(load));
			check(traces.misplaced.sum() == 0 && traces.wholeRuns() == RUNS,
					"%d of all %d spans are in another run's trace, and %d runs have just their own",
					traces.misplaced.sum(), traces.spans.sum(), traces.wholeRuns());
			check(collector.spans.sum() + load.lostSpans() == (long) RUNS * Workload.SPANS_PER_RUN,
					"%d are received, and the other %d, dropped at this unpaced rate, are on the meter",
					collector.spans.sum(), load.lostSpans());
			load.misplaced();
			check(traces.misplaced.sum() > 0 && traces.wholeRuns() < RUNS, "a run misplaced on purpose is noticed");
		}
	}

	private static void steadyLoad(int rate, String... properties) throws IOException {
		try (Collector collector = new Collector()) {
			try (Workload load = new Workload(collector, properties)) {
				load.steady(rate, 15);
			}
			long made = rate * 15L * Workload.SPANS_PER_RUN;
			check(collector.spans.sum() == made, "%d runs a second %s and a shutdown deliver %d of %d spans", rate,
					List.of(properties), collector.spans.sum(), made);
		}
	}

	private static void faults() throws IOException {
		try (Collector collector = new Collector(); Workload load = new Workload(collector)) {
			load.steady(200, 2);
			for (String fault : List.of("down, then restarts", "slow", "429", "503")) {
				long heapBefore = heapKb();
				long lostBefore = load.lostSpans();
				switch (fault) {
					case "slow" -> collector.delay = Duration.ofSeconds(4);
					case "429", "503" -> collector.status = Integer.parseInt(fault);
					default -> collector.close();
				}
				Duration longest = load.steady(500, 8);
				long growth = heapKb() - heapBefore;
				collector.status = 200;
				collector.delay = Duration.ZERO;
				if (fault.startsWith("down")) {
					collector.restart();
				}
				BooleanSupplier accounted = () -> collector.spans.sum() + load.lostSpans() == load.records.sum()
						* Workload.SPANS_PER_RUN;
				await(accounted);
				long lost = load.lostSpans();
				load.steady(100, 1);
				await(accounted);
				check(longest.toMillis() < 500 && growth < 16_384 && lost > lostBefore && load.lostSpans() == lost
						&& accounted.getAsBoolean(),
						"collector %s: longest run %d ms, heap %+d KB, %d spans lost and counted, %d lost after it recovers",
						fault, longest.toMillis(), growth, lost - lostBefore, load.lostSpans() - lost);
			}
		}
	}

	private static long boundaryMeters(Workload load) {
		return load.meters()
			.getMeters()
			.stream()
			.map((meter) -> meter.getId().getName())
			.filter((name) -> name.startsWith("praval.") && !name.endsWith(".gaps"))
			.count();
	}

	private static long heapKb() {
		System.gc();
		return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() >> 10;
	}

	private static void await(BooleanSupplier condition) {
		for (int i = 0; i < 600 && !condition.getAsBoolean(); i++) {
			LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(100));
		}
	}

	private static void check(boolean passed, String format, Object... values) {
		failed |= !passed;
		System.out.println((passed ? "pass  " : "FAIL  ") + format.formatted(values));
	}

}
