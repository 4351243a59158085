package io.praval.benchmarks.handoff;

import java.util.List;

import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.context.Context;
import io.praval.Praval;
import io.praval.RunOperation;
import io.praval.benchmarks.BenchmarkApp;
import io.praval.benchmarks.InEverySetting;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * Messages sent through Spring's template and handed to an empty listener, with no
 * network between. A handoff makes three spans, and Spring's observations two.
 */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init")
public class HandoffBenchmark extends InEverySetting {

	static final String DESTINATION = "refunds";

	/** Sent in one go, so that entering the sender's run or span weighs little. */
	private static final int MESSAGES = 10;

	@Param({ "kafka", "rabbitmq" })
	public String broker;

	@Param({ "praval", "spring-observations" })
	public String variant;

	private BenchmarkApp app;

	private Loop loop;

	private Runnable sendUnderParent;

	@Setup
	public void start() {
		boolean ours = this.variant.equals("praval");
		this.app = startApp(List.of(this.broker.equals("kafka") ? KafkaLoop.class : RabbitLoop.class),
				"praval.enabled=" + ours, "praval.handoff.destinations=" + DESTINATION, "observed=" + !ours,
				"spring.autoconfigure.exclude=org.springframework.boot.autoconfigure.kafka.KafkaAutoConfiguration");
		this.loop = this.app.bean(Loop.class);
		// The sender's run or span is not part of the handoff, so one serves throughout.
		if (ours) {
			RunOperation run = this.app.bean(Praval.class).agent("support").conversationId("chat-1").start();
			this.sendUnderParent = () -> run.within(() -> {
				sendAll();
				return run;
			});
		}
		else {
			Span parent = this.app.bean(OpenTelemetry.class).getTracer("benchmark").spanBuilder("support").startSpan();
			this.sendUnderParent = Context.root().with(parent).wrap(this::sendAll);
		}
		this.app.requireSpans(MESSAGES * (ours ? 3 : 2), this::tenMessages);
	}

	@TearDown
	public void stop() {
		this.app.close();
	}

	@Benchmark
	public void tenMessages() {
		this.sendUnderParent.run();
		for (int i = 0; i < MESSAGES; i++) {
			this.loop.receive();
		}
	}

	private void sendAll() {
		for (int i = 0; i < MESSAGES; i++) {
			this.loop.send();
		}
	}

	/** A template whose client queues its messages, and a listener to give them to. */
	interface Loop {

		void send();

		/** Calls the listener as its container does, which itself needs a broker. */
		void receive();

	}

}
