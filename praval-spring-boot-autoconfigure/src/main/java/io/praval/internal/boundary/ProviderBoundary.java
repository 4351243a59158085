package io.praval.internal.boundary;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;

import io.praval.execution.ExecutionObservation.Status;
import io.praval.internal.telemetry.KeySink;
import io.praval.internal.telemetry.Metrics;
import io.praval.internal.telemetry.TagSet;
import io.praval.observation.PravalKey;
import io.praval.observation.PravalMeter;
import io.praval.observation.PravalObservationDocumentation;
import org.jspecify.annotations.Nullable;

/**
 * One exchange with a provider: a chat, media or embedding call. It is the only boundary
 * that carries {@code gen_ai.usage.*}, so that a sum over a trace is the bill.
 */
public final class ProviderBoundary extends Boundary {

	private static final String CHAT = "chat";

	private static final Set<String> MEDIA_MODES = Set.of("image", "speech", "transcription");

	/**
	 * What a retry of a model call may be reported as, beside the provider and the model.
	 */
	private static final Set<String> OPERATIONS = Set.of("model.invoke", "provider.invoke", "provider.stream", CHAT);

	private static final int MAX_LISTED = 128;

	@Nullable String model;

	@Nullable Long inputTokens;

	@Nullable Long outputTokens;

	@Nullable Long cacheReadTokens;

	@Nullable Long cacheWriteTokens;

	@Nullable Long reasoningTokens;

	@Nullable String responseId;

	@Nullable Double cost;

	boolean partial;

	private @Nullable String operation;

	private @Nullable String responseModel;

	private @Nullable List<String> finishReasons;

	private @Nullable List<String> requestedCallIds;

	private @Nullable Long inputCount;

	private boolean streaming;

	private volatile boolean wrapsOthers;

	private volatile boolean countedBelow;

	private long firstChunkNanos = -1;

	ProviderBoundary(Boundaries engine, PravalObservationDocumentation kind, String provider, @Nullable String model) {
		super(engine, kind, provider);
		this.model = Values.id(model);
	}

	/** The requested model, for a library that resolves it after the start. */
	public void model(@Nullable String model) {
		this.model = Values.id(model);
	}

	/** The media operation of a call that is not a chat. */
	public void operation(@Nullable String operation) {
		this.operation = Values.id(operation);
	}

	@Override
	public void streaming() {
		this.streaming = true;
	}

	/** Notes that a chunk came, without reading it. */
	public void chunkArrived() {
		if (this.firstChunkNanos < 0) {
			this.streaming = true;
			this.firstChunkNanos = Math.max(0, System.nanoTime() - this.startNanos);
		}
	}

	@Override
	public void chunk(Object chunk) {
		chunkArrived();
		super.chunk(chunk);
	}

	/** A count that is null or negative leaves the earlier one. */
	public void usage(@Nullable Number input, @Nullable Number output) {
		this.inputTokens = count(input, this.inputTokens);
		this.outputTokens = count(output, this.outputTokens);
	}

	public void cacheTokens(@Nullable Number read, @Nullable Number written) {
		this.cacheReadTokens = count(read, this.cacheReadTokens);
		this.cacheWriteTokens = count(written, this.cacheWriteTokens);
	}

	public void reasoningTokens(@Nullable Number tokens) {
		this.reasoningTokens = count(tokens, this.reasoningTokens);
	}

	public boolean hasUsage() {
		return this.inputTokens != null || this.outputTokens != null;
	}

	public void responseId(@Nullable String id) {
		this.responseId = latest(id, this.responseId);
	}

	public void responseModel(@Nullable String model) {
		this.responseModel = latest(model, this.responseModel);
	}

	public void finishReason(@Nullable String reason) {
		if (reason != null && !reason.isEmpty()) {
			finishReasons(List.of(reason));
		}
	}

	/** One for each choice. */
	public void finishReasons(Collection<String> reasons) {
		this.finishReasons = bounded(reasons, (reason) -> reason.toLowerCase(Locale.ROOT));
	}

	public void requestedToolCalls(Collection<String> callIds) {
		this.requestedCallIds = bounded(callIds, UnaryOperator.identity());
	}

	public void inputCount(long count) {
		this.inputCount = count;
	}

	@Nullable String finishReason() {
		List<String> reasons = this.finishReasons;
		return (reasons != null) ? reasons.get(reasons.size() - 1) : null;
	}

	boolean isChat() {
		return CHAT.equals(operationName());
	}

	@Override
	@Nullable String operationName() {
		return (this.operation != null) ? this.operation : super.operationName();
	}

	@Override
	void placed() {
		ModelBoundary request = request();
		if (this.operation == null && this.kind == PravalObservationDocumentation.PROVIDER && request != null
				&& request.mode != null && MEDIA_MODES.contains(request.mode)) {
			this.operation = request.mode;
		}
		if (isChat()) {
			reportIfOutsideRun("model call to");
		}
		BoundaryTelemetry.announce(this);
	}

	@Override
	boolean mustBeAwaited() {
		return true;
	}

	@Override
	boolean isComplete() {
		return this.finishReasons != null;
	}

	@Override
	boolean isAttemptOf(String operation) {
		return this.name.equals(operation) || operation.equals(this.model)
				|| (isChat() && OPERATIONS.contains(operation));
	}

	@Override
	Boundary copy() {
		ProviderBoundary copy = new ProviderBoundary(this.engine, this.kind, this.name, this.model);
		copy.operation = this.operation;
		copy.streaming = this.streaming;
		copy.inputCount = this.inputCount;
		return copy;
	}

	@Override
	String spanName(boolean verbFirst) {
		if (this.kind == PravalObservationDocumentation.EMBEDDING) {
			return verbFirst ? "embed-text" : "embedding.invoke";
		}
		if (verbFirst) {
			return "call-" + this.name;
		}
		return this.streaming ? "provider.stream" : "provider.invoke";
	}

	@Override
	void writeTags(KeySink tags) {
		tags.put(PravalKey.PROVIDER, this.name);
		tags.put(PravalKey.REQUEST_MODEL, this.model);
		tags.put(PravalKey.STATUS, Values.label(status()));
		writeMetricTags(tags);
	}

	@Override
	void writeAttributes(KeySink attributes) {
		attributes.put(PravalKey.PROVIDER, this.name);
		attributes.put(PravalKey.REQUEST_MODEL, this.model);
		attributes.put(PravalKey.RESPONSE_MODEL, this.responseModel);
		attributes.put(PravalKey.RESPONSE_ID, this.responseId);
		attributes.put(PravalKey.FINISH_REASONS, this.finishReasons);
		attributes.put(PravalKey.TIME_TO_FIRST_CHUNK,
				(this.firstChunkNanos >= 0) ? (Double) (this.firstChunkNanos / 1e9) : null);
		attributes.put(PravalKey.INPUT_TOKENS, this.inputTokens);
		attributes.put(PravalKey.OUTPUT_TOKENS, this.outputTokens);
		attributes.put(PravalKey.CACHE_READ_TOKENS, positive(this.cacheReadTokens));
		attributes.put(PravalKey.CACHE_WRITE_TOKENS, positive(this.cacheWriteTokens));
		attributes.put(PravalKey.REASONING_TOKENS, positive(this.reasoningTokens));
		attributes.put(PravalKey.REQUESTED_CALL_IDS, this.requestedCallIds);
		attributes.put(PravalKey.INPUT_COUNT, this.inputCount);
	}

	@Override
	void publishFacts() {
		if (this.wrapsOthers && !hasUsage()) {
			this.countedBelow = true;
		}
		if (this.countedBelow) {
			this.inputTokens = null;
			this.outputTokens = null;
			this.cacheReadTokens = null;
			this.cacheWriteTokens = null;
			this.reasoningTokens = null;
			return;
		}
		price();
		relieveWrappers();
		countIfLate();
		ModelBoundary request = request();
		if (request != null) {
			request.totals.add(this);
		}
		for (RunBoundary run = this.run; run != null; run = run.outer) {
			run.facts.providerCall(this);
		}
	}

	/**
	 * A call that wraps this one, as the application's own does around an adapted
	 * library, would report the same call and tokens again. It counts only if it alone
	 * has usage.
	 */
	private void relieveWrappers() {
		for (Boundary above = this.parent; above != null
				&& !(above instanceof ToolBoundary || above instanceof RunBoundary); above = above.parent) {
			if (above instanceof ProviderBoundary wrapper && Objects.equals(wrapper.operationName(), operationName())) {
				wrapper.wrapsOthers = true;
				if (hasUsage()) {
					wrapper.countedBelow = true;
				}
			}
		}
	}

	private void price() {
		Map<String, Price> prices = this.engine.settings.prices();
		if (!hasUsage()) {
			this.partial = status() == Status.OK;
			if (this.partial) {
				this.engine.gaps.count("missing_usage");
			}
		}
		else if (!prices.isEmpty()) {
			Price price = (this.model != null) ? prices.get(this.model) : null;
			this.cost = (price != null) ? price.of(orZero(this.inputTokens), orZero(this.outputTokens),
					orZero(this.cacheReadTokens), orZero(this.cacheWriteTokens)) : null;
			if (this.cost == null) {
				this.partial = true;
				this.engine.gaps.count("missing_price");
			}
		}
		this.partial |= status() == Status.OK && isChat() && (this.inputTokens == null || this.outputTokens == null);
	}

	@Override
	void measure(TagSet tags, Metrics.Series series) {
		if (this.countedBelow) {
			return;
		}
		series.add(PravalMeter.MODEL_CALLS, 1);
		series.time(PravalMeter.PROVIDER_DURATION, this.durationNanos);
		if (this.firstChunkNanos >= 0) {
			series.time(PravalMeter.TIME_TO_FIRST_CHUNK, this.firstChunkNanos);
		}
		if (this.cost != null) {
			series.add(PravalMeter.COST, this.cost);
		}
		countTokens(tags, PravalMeter.TOKENS, "input", this.inputTokens);
		countTokens(tags, PravalMeter.TOKENS, "output", this.outputTokens);
		countTokens(tags, PravalMeter.TOKEN_DETAILS, "cache_read", positive(this.cacheReadTokens));
		countTokens(tags, PravalMeter.TOKEN_DETAILS, "cache_write", positive(this.cacheWriteTokens));
		countTokens(tags, PravalMeter.TOKEN_DETAILS, "reasoning", positive(this.reasoningTokens));
	}

	private void countTokens(TagSet tags, PravalMeter meter, String type, @Nullable Long tokens) {
		if (tokens != null) {
			this.engine.metrics.series(tags.with(PravalKey.TOKEN_TYPE, type)).add(meter, tokens);
		}
	}

	/**
	 * The model request that this call serves: not one that only called the tool it is
	 * in.
	 */
	private @Nullable ModelBoundary request() {
		for (Boundary above = this.parent; above != null
				&& !(above instanceof ToolBoundary || above instanceof RunBoundary); above = above.parent) {
			if (above instanceof ModelBoundary request) {
				return request;
			}
		}
		return null;
	}

	private static @Nullable List<String> bounded(Collection<String> values, UnaryOperator<String> spelling) {
		List<String> kept = new ArrayList<>(2);
		for (String value : values) {
			String id = Values.id(value);
			if (id != null && kept.size() < MAX_LISTED) {
				kept.add(spelling.apply(id));
			}
		}
		return kept.isEmpty() ? null : kept;
	}

	private static @Nullable String latest(@Nullable String reported, @Nullable String earlier) {
		return (reported == null || reported.isEmpty()) ? earlier : Values.id(reported);
	}

	private static @Nullable Long count(@Nullable Number reported, @Nullable Long earlier) {
		return (reported != null && reported.longValue() >= 0) ? (Long) reported.longValue() : earlier;
	}

	private static @Nullable Long positive(@Nullable Long count) {
		return (count != null && count > 0) ? count : null;
	}

	private static long orZero(@Nullable Long count) {
		return (count != null) ? count : 0;
	}

}
