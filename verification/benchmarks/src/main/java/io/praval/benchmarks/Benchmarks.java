package io.praval.benchmarks;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.NoBenchmarksException;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;
import org.openjdk.jmh.util.ListStatistics;

import org.springframework.boot.SpringBootVersion;

/**
 * Runs the benchmarks that JMH's arguments select, each variant in its own JVM, and
 * prints each row's cost as a multiple of the row whose {@code variant} is
 * {@code praval}.
 */
public final class Benchmarks {

	private static final String VARIANT = "variant";

	private static final int COLD_STARTS = 15;

	private Benchmarks() {
	}

	public static void main(String[] arguments) throws Exception {
		CommandLineOptions given = new CommandLineOptions(arguments);
		String coldStart = StartupBenchmark.class.getSimpleName();
		List<RunResult> results = new ArrayList<>(inRounds(given.getForkCount().orElse(1),
				options(given).exclude(coldStart)
					.warmupIterations(given.getWarmupIterations().orElse(6))
					.warmupTime(given.getWarmupTime().orElse(TimeValue.seconds(1)))
					.measurementIterations(given.getMeasurementIterations().orElse(5))
					.measurementTime(given.getMeasurementTime().orElse(TimeValue.milliseconds(400)))));
		// It has counts of its own, and must not be warmed up.
		results.addAll(
				inRounds(given.getForkCount().orElse(COLD_STARTS), options(given).exclude("^(?!.*" + coldStart + ")")));
		System.out.printf("%nSpring Boot %s, Java %s%n%n", SpringBootVersion.getVersion(), Runtime.version().feature());
		System.out.println("| Case | Variant | CPU, us | Allocation, KB | CPU / ours | Allocation / ours |");
		System.out.println("|---|---|--:|--:|--:|--:|");
		results.stream()
			.collect(Collectors.groupingBy(Benchmarks::caseOf, LinkedHashMap::new,
					Collectors.groupingBy(Benchmarks::variantOf, LinkedHashMap::new, Collectors.toList())))
			.forEach(Benchmarks::print);
	}

	private static ChainedOptionsBuilder options(CommandLineOptions given) {
		return new OptionsBuilder().parent(given)
			.addProfiler(CallerProfiler.class)
			.jvmArgsPrepend("-Xms1g", "-Xmx1g", "-XX:+UseParallelGC")
			.verbosity(given.verbosity().orElse(VerboseMode.SILENT))
			.shouldFailOnError(true);
	}

	/**
	 * JMH runs all forks of one variant and then those of the next, so a machine that
	 * slows down for a minute would be taken for a slow variant. Here they take turns.
	 */
	private static List<RunResult> inRounds(int forks, ChainedOptionsBuilder options) throws RunnerException {
		List<RunResult> results = new ArrayList<>();
		try {
			for (int round = 0; round < forks; round++) {
				results.addAll(new Runner(options.forks(1).build()).run());
			}
			return results;
		}
		catch (NoBenchmarksException ex) {
			return List.of();
		}
	}

	private static void print(String name, Map<String, List<RunResult>> variants) {
		List<RunResult> ours = variants.getOrDefault("praval", variants.values().iterator().next());
		variants.forEach((variant, forks) -> {
			double cpu = median(forks, CallerProfiler.CPU);
			double bytes = median(forks, CallerProfiler.ALLOCATION);
			System.out.printf(Locale.ROOT, "| %s | %s | %.2f | %.1f | %.2f | %.2f |%n", name, variant, cpu / 1000,
					bytes / 1024, cpu / median(ours, CallerProfiler.CPU),
					bytes / median(ours, CallerProfiler.ALLOCATION));
		});
	}

	private static double median(List<RunResult> forks, String label) {
		return new ListStatistics(forks.stream().mapToDouble((fork) -> median(fork, label)).toArray())
			.getPercentile(50);
	}

	private static double median(RunResult result, String label) {
		// A start is timed by the clock, since the profiler would count its set-up too.
		boolean byClock = result.getParams().getMode() == Mode.SingleShotTime && label.equals(CallerProfiler.CPU);
		Result<?> measure = byClock ? result.getPrimaryResult()
				: Objects.requireNonNull(result.getSecondaryResults().get(label));
		return measure.getStatistics().getPercentile(50);
	}

	private static String caseOf(RunResult result) {
		BenchmarkParams params = result.getParams();
		return params.getBenchmark().replaceAll(".*\\.(\\w+?)(Benchmark)?\\.", "$1.") + params.getParamsKeys()
			.stream()
			.filter((key) -> !key.equals(VARIANT))
			.map((key) -> " " + key + "=" + params.getParam(key))
			.collect(Collectors.joining());
	}

	private static String variantOf(RunResult result) {
		return Objects.requireNonNullElse(result.getParams().getParam(VARIANT), "praval");
	}

}
