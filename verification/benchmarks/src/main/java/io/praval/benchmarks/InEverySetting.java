package io.praval.benchmarks;

import java.util.List;
import java.util.stream.Stream;

import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** A benchmark that is run sampled, not sampled, and sampled with content on. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init")
public abstract class InEverySetting {

	/** No peer captures content, so theirs is the same as {@code sampled}. */
	@Param({ "sampled", "unsampled", "content" })
	public String setting;

	protected final BenchmarkApp startApp(List<Class<?>> beans, String... properties) {
		return new BenchmarkApp(beans,
				Stream
					.concat(Stream.of(properties),
							Stream.of(BenchmarkApp.PROBABILITY + "=" + (this.setting.equals("unsampled") ? 0 : 1),
									"praval.content.enabled=" + this.setting.equals("content")))
					.toArray(String[]::new));
	}

}
