package io.praval.internal.boundary;

import io.praval.internal.telemetry.KeySink;
import io.praval.observation.PravalKey;
import io.praval.observation.PravalObservationDocumentation;
import org.jspecify.annotations.Nullable;

/** One request to a model, around all its attempts and tool rounds. */
public final class ModelBoundary extends Boundary {

	final UsageTotals totals = new UsageTotals();

	@Nullable String mode;

	private @Nullable Long maxToolRounds;

	ModelBoundary(Boundaries engine) {
		super(engine, PravalObservationDocumentation.MODEL, "model");
	}

	public void mode(@Nullable String mode) {
		this.mode = Values.id(mode);
	}

	public void maxToolRounds(long rounds) {
		this.maxToolRounds = rounds;
	}

	@Override
	void placed() {
		BoundaryTelemetry.announce(this);
	}

	@Override
	boolean mustBeAwaited() {
		return true;
	}

	@Override
	Boundary copy() {
		ModelBoundary copy = new ModelBoundary(this.engine);
		copy.mode = this.mode;
		copy.maxToolRounds = this.maxToolRounds;
		return copy;
	}

	@Override
	String spanName(boolean verbFirst) {
		return verbFirst ? "generate-response" : "model.invoke";
	}

	@Override
	void writeTags(KeySink tags) {
	}

	@Override
	void writeAttributes(KeySink attributes) {
		attributes.put(PravalKey.REQUEST_MODE, this.mode);
		attributes.put(PravalKey.MAX_TOOL_ROUNDS, this.maxToolRounds);
		this.totals.writeTotals(attributes);
	}

	@Override
	void publishFacts() {
		for (RunBoundary run = this.run; run != null && this.mode != null; run = run.outer) {
			run.facts.mode(this.mode);
		}
	}

	/** Its provider calls are what is counted. */
	@Override
	boolean hasMeters() {
		return false;
	}

}
