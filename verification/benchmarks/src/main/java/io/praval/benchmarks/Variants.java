package io.praval.benchmarks;

import java.util.List;

/** Starts the application of each variant of the annotated run. */
final class Variants {

	/** A peer's application has no Praval at all. */
	static final String WITHOUT_PRAVAL = "praval.enabled=false";

	private Variants() {
	}

	static BenchmarkApp start(String variant, boolean sampled) {
		String sampling = BenchmarkApp.PROBABILITY + "=" + (sampled ? 1 : 0);
		// Room for the largest run, so that the check of its span count holds.
		String queue = "management.tracing.opentelemetry.export.max-queue-size=8192";
		String queue4 = "management.opentelemetry.tracing.export.max-queue-size=8192";
		BenchmarkApp app = switch (variant) {
			case "praval" -> new BenchmarkApp(List.of(Desks.PravalDesk.class), sampling, queue, queue4);
			case "praval-recorded" -> new BenchmarkApp(List.of(Desks.PravalDesk.class, Desks.Recorded.class), sampling);
			case "praval-content" ->
				new BenchmarkApp(List.of(Desks.PravalDesk.class), sampling, "praval.content.enabled=true");
			case "observed" -> new BenchmarkApp(List.of(Desks.ObservedDesk.class, Desks.ObservedSupport.class),
					sampling, queue, queue4, WITHOUT_PRAVAL, "management.observations.annotations.enabled=true");
			case "with-span" -> new BenchmarkApp(List.of(Desks.WithSpanSupport.class), sampling, WITHOUT_PRAVAL);
			case "sdk" -> new BenchmarkApp(List.of(Desks.SdkDesk.class), sampling, WITHOUT_PRAVAL);
			default -> throw new IllegalArgumentException("No variant " + variant);
		};
		Desks.Desk desk = app.bean(Desks.Desk.class);
		desk.through(desk);
		return app;
	}

}
