package io.praval.internal.boundary;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;

import io.praval.internal.Text;
import io.praval.internal.content.Redaction;
import io.praval.internal.telemetry.KeySink;
import io.praval.internal.telemetry.Metrics;
import io.praval.internal.telemetry.SpanRequest.Local;
import io.praval.internal.telemetry.TagSet;
import io.praval.observation.PravalKey;
import io.praval.observation.PravalMeter;
import io.praval.observation.PravalObservationDocumentation;
import org.jspecify.annotations.Nullable;

/** A run of an agent or workflow, or an entry that joins an open one. */
public final class RunBoundary extends Boundary {

	private static final int MAX_ATTRIBUTES = 64;

	final RunFacts facts = new RunFacts();

	/** The next run above that takes this one's facts. */
	@Nullable RunBoundary outer;

	@Nullable String parentRunId;

	/** Null until it starts, and for an entry that joins. */
	@Nullable String runId;

	@Nullable String version;

	/** The nearest workflow, this one included. */
	@Nullable String workflowName;

	@Nullable String userId;

	long outputLength = -1;

	@Nullable ResultReader answerReader;

	private String id;

	private boolean newTrace;

	private boolean detached;

	private boolean customized;

	private boolean returnsNothing;

	private volatile @Nullable String conversationId;

	private volatile Map<String, Object> attributes = Map.of();

	/**
	 * What its caller named, before customizers, the runs above and the work added to it.
	 */
	private @Nullable String namedConversationId;

	private @Nullable String namedUserId;

	private Map<String, Object> namedAttributes = Map.of();

	private volatile @Nullable String outcome;

	private @Nullable String mode;

	private @Nullable String observationId;

	private Metrics.Series active = Metrics.Series.NONE;

	RunBoundary(Boundaries engine, PravalObservationDocumentation kind, String name) {
		super(engine, kind, name);
		this.id = this.name;
	}

	public String id() {
		return this.id;
	}

	public void id(@Nullable String id) {
		this.id = Objects.requireNonNullElse(Values.id(id), this.id);
	}

	public void version(@Nullable String version) {
		this.version = Values.id(version);
	}

	/** Takes the text out of a library's response, after any expression has seen it. */
	public void readAnswersWith(ResultReader reader) {
		this.answerReader = reader;
	}

	public void newTrace() {
		this.newTrace = true;
	}

	/** Says that its caller cannot learn how it ends, so that it joins no run. */
	public void detached() {
		this.detached = true;
	}

	@Override
	public void returnsNothing() {
		this.returnsNothing = true;
	}

	public void mode(@Nullable String mode) {
		this.mode = Values.id(mode);
	}

	public void outcome(@Nullable String outcome) {
		if (outcome != null) {
			this.outcome = Values.id(outcome);
		}
	}

	public void userId(@Nullable String userId) {
		if (userId != null) {
			this.userId = Values.id(userId);
		}
	}

	public void conversationId(@Nullable String conversationId) {
		if (conversationId != null) {
			this.conversationId = Values.id(conversationId);
			if (isOpen()) {
				ActiveBoundary.ofThread().refresh();
			}
		}
	}

	/**
	 * Takes the id that the application gave a library's chat memory, here and in the
	 * runs above, wherever none was named. Only text, a UUID or a number will do, and one
	 * that looks like personal data or a secret is replaced by a digest.
	 */
	public void adoptConversationId(@Nullable Object memoryId) {
		if (conversationId() == null
				&& (memoryId instanceof CharSequence || memoryId instanceof UUID || memoryId instanceof Number)) {
			String text = memoryId.toString();
			String adopted = Redaction.looksSensitive(text) ? Digests.stable(text) : text;
			for (RunBoundary open = this; open != null; open = open.outer) {
				open.conversationId(adopted);
			}
		}
	}

	@Override
	public @Nullable String conversationId() {
		if (this.joined) {
			return super.conversationId();
		}
		String own = this.conversationId;
		return (own != null || this.parent == null) ? own : this.parent.conversationId();
	}

	public synchronized void attribute(String key, @Nullable Object value) {
		try {
			String name = Values.id(key);
			Object bounded = (value != null) ? Values.attribute(value) : null;
			if (name == null || bounded == null) {
				return;
			}
			if (this.attributes.size() >= MAX_ATTRIBUTES && !this.attributes.containsKey(name)) {
				this.engine.gaps.explain("attribute_dropped", () -> "A run keeps " + MAX_ATTRIBUTES + " attributes; '"
						+ Text.line(name) + "' is one too many.");
				return;
			}
			this.attributes = this.attributes.isEmpty() ? Map.of(name, bounded)
					: merge(this.attributes, Map.of(name, bounded));
		}
		catch (RuntimeException ex) {
			this.engine.gaps.fault("attribute_dropped", ex);
		}
	}

	Map<String, Object> attributes() {
		return this.attributes;
	}

	@Nullable String mode() {
		return (this.mode != null) ? this.mode : this.facts.mode();
	}

	@Nullable String terminalOutcome() {
		String set = this.outcome;
		return (set != null) ? set : this.facts.outcome(this.ending.paused());
	}

	synchronized String observationId() {
		if (this.observationId == null) {
			this.observationId = Values.randomId();
		}
		return this.observationId;
	}

	@Override
	void prepare() {
		if (!this.customized) {
			this.customized = true;
			this.namedConversationId = this.conversationId;
			this.namedUserId = this.userId;
			this.namedAttributes = this.attributes;
			RunDefaults.apply(this);
		}
	}

	boolean hasOwnConversation() {
		return this.conversationId != null;
	}

	@Override
	void placed() {
		RunBoundary above = this.run;
		for (RunBoundary open = (this.newTrace || this.detached) ? null : above; open != null; open = open.outer) {
			if (open.kind == this.kind && open.id.equals(this.id) && join(open)) {
				return;
			}
		}
		if (above != null) {
			this.parentRunId = above.runId;
			this.userId = (this.userId != null) ? this.userId : above.userId;
			this.attributes = this.attributes.isEmpty() ? above.attributes : merge(above.attributes, this.attributes);
		}
		this.workflowName = (this.kind == PravalObservationDocumentation.WORKFLOW) ? this.name
				: (this.actor != null) ? this.actor.workflowName : null;
		if (this.newTrace) {
			this.conversationId = conversationId();
			this.placement = Local.NEW_TRACE;
			this.parent = null;
		}
		else {
			this.outer = above;
		}
		this.runId = Values.randomId();
		this.run = this;
		this.actor = this;
		this.insideTool = false;
		captureIfNamed(this.name);
		watch();
		if (!this.engine.extensions().recorders().isEmpty()) {
			this.facts.keepLists();
		}
		countAsActive();
	}

	/**
	 * The run waits for this entry, whose work may outlive its own and has no other
	 * record.
	 */
	private boolean join(RunBoundary open) {
		synchronized (open) {
			if (open.isWorking()) {
				this.joined = true;
				this.actor = open;
				open.await(this);
			}
		}
		return this.joined;
	}

	@Override
	boolean mustBeAwaited() {
		return this.joined || super.mustBeAwaited();
	}

	private void countAsActive() {
		TagSet tags = new TagSet();
		writeOwner(tags);
		tags.put(PravalKey.OBSERVATION_KIND, Values.label(this.kind));
		writeMetricTags(tags);
		Metrics.Series series = this.engine.metrics.series(tags);
		series.add(PravalMeter.ACTIVE_RUNS, 1);
		// Kept only once it has worked, so that the way down cannot throw.
		this.active = series;
	}

	@Override
	Boundary copy() {
		RunBoundary copy = new RunBoundary(this.engine, this.kind, this.name);
		copy.id = this.id;
		copy.version = this.version;
		copy.newTrace = this.newTrace;
		copy.customized = this.customized;
		copy.returnsNothing = this.returnsNothing;
		copy.conversationId = this.conversationId;
		copy.userId = this.userId;
		copy.attributes = this.attributes;
		copy.namedConversationId = this.namedConversationId;
		copy.namedUserId = this.namedUserId;
		copy.namedAttributes = this.namedAttributes;
		copy.mode = this.mode;
		return copy;
	}

	/** As {@link #again}, for another call, which may be another user's. */
	public RunBoundary asNamed() {
		RunBoundary copy = (RunBoundary) again();
		if (this.customized) {
			copy.customized = false;
			copy.returnsNothing = false;
			copy.conversationId = this.namedConversationId;
			copy.userId = this.namedUserId;
			copy.attributes = this.namedAttributes;
		}
		return copy;
	}

	@Override
	String spanName(boolean verbFirst) {
		if (verbFirst) {
			return "invoke-" + this.name;
		}
		return (this.kind == PravalObservationDocumentation.AGENT) ? "praval.agent.invoke" : "praval.workflow.invoke";
	}

	@Override
	void writeTags(KeySink tags) {
		tags.put(PravalKey.OBSERVATION_KIND, Values.label(this.kind));
		tags.put(PravalKey.STATUS, Values.label(status()));
		tags.put(PravalKey.ERROR_TYPE, errorType());
		writeMetricTags(tags);
	}

	@Override
	void writeAttributes(KeySink attributes) {
		boolean agent = this.kind == PravalObservationDocumentation.AGENT;
		attributes.put(PravalKey.OBSERVATION_ID, observationId());
		attributes.put(PravalKey.OBSERVATION_KIND, Values.label(this.kind));
		attributes.put(agent ? PravalKey.AGENT_ID : PravalKey.WORKFLOW_ID, this.id);
		attributes.put(agent ? PravalKey.AGENT_NAME : PravalKey.WORKFLOW_NAME, this.name);
		attributes.put(PravalKey.RUN_CONVERSATION_ID, conversationId());
		attributes.put(PravalKey.USER_ID, this.userId);
		attributes.put(PravalKey.REQUEST_MODE, mode());
		if (isClosed()) {
			attributes.put(PravalKey.OBSERVATION_STATUS, Values.label(status()));
			attributes.put(PravalKey.DURATION_MS, Values.millis(this.durationNanos));
			attributes.put(PravalKey.TERMINAL_OUTCOME, terminalOutcome());
			attributes.put(PravalKey.OUTPUT_LENGTH, (this.outputLength >= 0) ? (Long) this.outputLength : null);
			attributes.put(PravalKey.OUTPUT_TYPE, (this.returnsNothing && this.outputLength < 0) ? "void" : null);
			this.facts.writeTo(attributes);
		}
	}

	@Override
	void publishFacts() {
		this.facts.close();
	}

	@Override
	void measure(TagSet tags, Metrics.Series series) {
		series.add(PravalMeter.RUNS, 1);
		series.time(PravalMeter.RUN_DURATION, this.durationNanos);
		if (this.ending.isFailure()) {
			series.add(PravalMeter.RUN_FAILURES, 1);
		}
	}

	@Override
	void closed() {
		RunRecords.deliver(this);
	}

	@Override
	void released() {
		this.active.add(PravalMeter.ACTIVE_RUNS, -1);
	}

	private static Map<String, Object> merge(Map<String, Object> base, Map<String, Object> additions) {
		Map<String, Object> merged = new LinkedHashMap<>(base);
		merged.putAll(additions);
		return merged;
	}

}
