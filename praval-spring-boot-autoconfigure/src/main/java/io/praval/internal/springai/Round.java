package io.praval.internal.springai;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

import io.praval.internal.Text;
import io.praval.internal.boundary.Boundary;
import io.praval.internal.boundary.ProviderBoundary;
import org.jspecify.annotations.Nullable;

import org.springframework.ai.chat.messages.AssistantMessage.ToolCall;
import org.springframework.ai.chat.metadata.ChatResponseMetadata;
import org.springframework.ai.chat.metadata.EmptyUsage;
import org.springframework.ai.chat.metadata.Usage;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.util.StringUtils;

/** One exchange with a chat model. */
final class Round extends BoundaryTap {

	final Boundary parent;

	final @Nullable ChatOptions options;

	private final SpringAiAdapter adapter;

	private final ProviderBoundary provider;

	private final Rounds rounds;

	private final Supplier<@Nullable ChatResponse> response;

	/** The earlier rounds' usage, where the library adds it to this one's. */
	private final @Nullable Usage before;

	/**
	 * The id of the round before, whose last chunks can arrive after this one has begun.
	 */
	private final @Nullable String previousId;

	private final List<String> callIds = new ArrayList<>(0);

	private volatile @Nullable String id;

	/** The latest chunk with usage, which has details that aggregation drops. */
	private volatile @Nullable ChatResponse usageChunk;

	/** Starts the round in a boundary that has been described. */
	Round(SpringAiAdapter adapter, ProviderBoundary provider, Boundary parent, Prompt prompt, boolean blocking,
			Supplier<@Nullable ChatResponse> response) {
		super(provider, blocking);
		this.adapter = adapter;
		this.provider = provider;
		this.parent = parent;
		this.options = prompt.getOptions();
		this.response = response;
		this.rounds = Rounds.under(parent);
		this.before = this.rounds.takeCarried(this.options);
		Round previous = this.rounds.latest;
		this.previousId = (previous != null && this.before != null) ? previous.id : null;
		this.rounds.latest = this;
		provider.model((this.options != null) ? this.options.getModel() : null);
		if (!blocking) {
			provider.streaming();
			provider.attach(Round.class, this);
		}
		Attempts.watch(provider);
		start(provider, parent, blocking);
		if (provider.capturesContent()) {
			this.adapter.guard(() -> provider.input(Messages.newIn(prompt)));
		}
	}

	static @Nullable Round streamed(@Nullable Boundary boundary) {
		return (boundary instanceof ProviderBoundary) ? boundary.attachment(Round.class) : null;
	}

	void chunk(ChatResponse chunk) {
		ChatResponseMetadata metadata = chunk.getMetadata();
		if (isEnded() || (this.previousId != null && this.previousId.equals(metadata.getId()))) {
			return;
		}
		this.provider.chunkArrived();
		if (this.id == null) {
			readIdentity(metadata);
		}
		if (!(metadata.getUsage() instanceof EmptyUsage) && Usages.isReported(metadata.getUsage())) {
			this.usageChunk = chunk;
		}
		readFinishReasons(chunk);
	}

	/**
	 * Reads the rest of a chunk, for a stream whose whole response will never be given.
	 */
	void unaggregated(ChatResponse chunk) {
		Generation generation = chunk.getResult();
		if (generation != null) {
			readToolCalls(chunk);
			if (this.provider.capturesContent() && generation.getOutput().getText() != null) {
				this.provider.chunk(generation.getOutput().getText());
			}
		}
	}

	/** Ends the round with its response, ahead of its observation. */
	void complete(@Nullable ChatResponse whole) {
		end(() -> read(whole));
	}

	/**
	 * Ends the round if its response is in. A stream's observation can stop much later.
	 */
	void settle() {
		if (this.response.get() != null) {
			stop();
		}
	}

	@Override
	void read() {
		ChatResponse whole = this.response.get();
		read(whole);
		if (whole == null && !this.blocking) {
			this.provider.cancel();
		}
	}

	private void read(@Nullable ChatResponse whole) {
		this.adapter.directStreams.remove(this);
		ChatResponse counted = (whole != null) ? whole : this.usageChunk;
		if (counted != null) {
			Usages.report(this.adapter.version, this.provider, counted, this.usageChunk, this.before);
		}
		if (whole != null) {
			readWhole(whole);
		}
		this.provider.requestedToolCalls(this.callIds);
	}

	private void readWhole(ChatResponse whole) {
		readIdentity(whole.getMetadata());
		readFinishReasons(whole);
		readToolCalls(whole);
		if (!this.callIds.isEmpty() && this.options != null && this.adapter.version.runsToolsInModel(this.options)) {
			this.rounds.carry(this.options, whole.getMetadata().getUsage());
		}
		if (this.provider.capturesContent()) {
			this.provider.output(Messages.of(whole));
		}
		if (!this.blocking && !this.provider.hasUsage()) {
			this.adapter.gaps.sayOnce("spring_ai_stream_usage",
					() -> "A stream from '" + Text.line(this.provider.name())
							+ "' reported no usage, so its tokens are not counted. For OpenAI and servers like it, set "
							+ this.adapter.version.streamUsageSetting() + ".");
		}
	}

	private void readIdentity(ChatResponseMetadata metadata) {
		if (StringUtils.hasLength(metadata.getId())) {
			this.id = metadata.getId();
			this.provider.responseId(this.id);
		}
		this.provider.responseModel(metadata.getModel());
	}

	private void readFinishReasons(ChatResponse source) {
		List<Generation> generations = source.getResults();
		Set<String> reasons = null;
		for (int i = 0; i < generations.size(); i++) {
			String reason = generations.get(i).getMetadata().getFinishReason();
			if (StringUtils.hasLength(reason)) {
				// Anthropic's one reason is repeated for each block of its reply.
				reasons = (reasons != null) ? reasons : new LinkedHashSet<>(2);
				reasons.add(reason);
			}
		}
		if (reasons != null) {
			this.provider.finishReasons(reasons);
		}
	}

	private void readToolCalls(ChatResponse source) {
		for (Generation generation : source.getResults()) {
			for (ToolCall call : generation.getOutput().getToolCalls()) {
				this.callIds.add(call.id());
				this.rounds.request(call, this.options);
			}
		}
	}

}
