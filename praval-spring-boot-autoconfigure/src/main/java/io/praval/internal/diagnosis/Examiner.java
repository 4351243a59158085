package io.praval.internal.diagnosis;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;

import io.praval.diagnosis.DiagnosisRule;
import io.praval.diagnosis.Finding;
import io.praval.diagnosis.Report;
import io.praval.diagnosis.Trace;

/** Runs the levels, the checklist and the rules over traces. Thread-safe. */
public final class Examiner {

	private final List<DiagnosisRule> ownRules;

	public Examiner(List<? extends DiagnosisRule> ownRules) {
		this.ownRules = List.copyOf(ownRules);
		// Most applications have none, and need not load ours to start.
		if (!ownRules.isEmpty()) {
			requireOwnIds(ownRules);
		}
	}

	private static void requireOwnIds(List<? extends DiagnosisRule> ownRules) {
		Set<String> ids = new HashSet<>(builtInRules(new Handoffs(List.of())).keySet());
		for (DiagnosisRule rule : ownRules) {
			String id = rule.id();
			if (id == null || id.isBlank() || !ids.add(id)) {
				throw new IllegalArgumentException("The diagnosis rule " + rule.getClass().getName()
						+ " needs an id of its own, but has '" + id + "', which is blank or taken");
			}
		}
	}

	public List<Report> examine(Collection<Trace> traces) {
		Vocabulary vocabulary = new Vocabulary();
		List<Survey> surveys = traces.stream().map((trace) -> new Survey(trace, vocabulary)).toList();
		List<Outline> outlines = surveys.stream().map((survey) -> survey.outline).toList();
		Map<String, BiConsumer<Outline, Notes>> rules = rules(outlines);
		List<Line> checklist = checklist(new Conversations(outlines));
		return surveys.stream().map((survey) -> {
			Outline outline = survey.outline;
			Levels levels = new Levels(survey);
			List<Notes> notes = apply(rules, outline);
			return new Report(outline.trace.traceId(), outline.nodes.size(), levels.level, levels.missing,
					levels.advice, checklist.stream().map((line) -> line.apply(survey)).toList(), findings(notes),
					notes.stream().flatMap(Notes::lacking).toList());
		}).toList();
	}

	/** Runs the rules alone. */
	public List<Finding> findings(Outline outline) {
		return findings(apply(rules(List.of(outline)), outline));
	}

	private static List<Finding> findings(List<Notes> notes) {
		return notes.stream()
			.flatMap((rule) -> rule.findings.stream())
			.sorted(Comparator.comparing(Finding::severity).reversed())
			.toList();
	}

	private static List<Notes> apply(Map<String, BiConsumer<Outline, Notes>> rules, Outline outline) {
		List<Notes> all = new ArrayList<>();
		rules.forEach((id, rule) -> {
			Notes notes = new Notes(id);
			rule.accept(outline, notes);
			all.add(notes);
		});
		return all;
	}

	private Map<String, BiConsumer<Outline, Notes>> rules(List<Outline> outlines) {
		Map<String, BiConsumer<Outline, Notes>> rules = builtInRules(new Handoffs(outlines));
		for (DiagnosisRule rule : this.ownRules) {
			rules.put(rule.id(), (outline, notes) -> {
				try {
					rule.evaluate(outline.trace, notes);
				}
				catch (RuntimeException | LinkageError | StackOverflowError | AssertionError ex) {
					notes.notEvaluated("The rule threw " + ex.getClass().getName() + ".");
				}
			});
		}
		return rules;
	}

	private static Map<String, BiConsumer<Outline, Notes>> builtInRules(Handoffs handoffs) {
		Map<String, BiConsumer<Outline, Notes>> rules = new LinkedHashMap<>();
		rules.put("unrecovered-tool-error", eachRun(ToolRules::unrecoveredError));
		rules.put("tool-loop", eachRun(ToolRules::loop));
		rules.put("retry-exhausted", SpanRules::retryExhausted);
		rules.put("recovered-after-retry", SpanRules::recoveredAfterRetry);
		rules.put("limit-reached", SpanRules::limitReached);
		rules.put("truncated-output", eachRun(ModelRules::truncatedOutput));
		rules.put("empty-retrieval", SpanRules::emptyRetrieval);
		rules.put("unanswered-tool-call", eachRun(UnansweredCalls::find));
		rules.put("no-terminal-answer", (outline, notes) -> {
			outline.runs.forEach((run) -> ModelRules.noTerminalAnswer(run, notes));
			if (outline.outermost.isEmpty()) {
				notes.notEvaluated(RunChecks.NO_RUN);
			}
		});
		rules.put("handoff-lost", handoffs::lost);
		rules.put("handoff-cycle", handoffs::cycle);
		rules.put("acted-after-rejection", eachRun(ToolRules::actedAfterRejection));
		rules.put("context-growth", eachRun(ModelRules::contextGrowth));
		return rules;
	}

	private static BiConsumer<Outline, Notes> eachRun(BiConsumer<Run, Notes> rule) {
		return (outline, notes) -> outline.runs.forEach((run) -> rule.accept(run, notes));
	}

	private static List<Line> checklist(Conversations conversations) {
		return List.of(
				new Line("one-run-per-trace", "The trace holds one turn, and its spans have their parents.",
						onOutline(RunChecks::oneRunPerTrace)),
				new Line("run-identifiable", "An agent or workflow span is above the work.",
						onOutline(RunChecks::runIdentifiable)),
				new Line("root-goal", "The run says what was asked.", onOutline(RunChecks::rootGoal)),
				new Line("root-outcome", "The run says how it ended.", onOutline(RunChecks::rootOutcome)),
				new Line("stable-names", "No span name holds an id, user, model, attempt number or time.",
						(survey, verdict) -> survey.names.check(verdict)),
				new Line("causal-order", "No result or verification comes before its cause.", CausalOrder::check),
				new Line("participants", "Each agent has its own id, and its spans carry it.", RunChecks::participants),
				new Line("distinct-attempts", "No reported retry lacks the span of its failed attempt.",
						onOutline(SpanChecks::distinctAttempts)),
				new Line("typed-errors", "No error lacks its status or type.", SpanChecks::typedErrors),
				new Line("stable-conversation", "The turn carries no history from another conversation id.",
						onOutline(conversations::check)),
				new Line("bounded-content",
						"No value holds a credential or binary data, or is oversized or copied about.",
						(survey, verdict) -> survey.payloads.check(survey.outline, verdict)),
				new Line("no-duplicates", "Each model call is recorded once.", onOutline(SpanChecks::noDuplicates)),
				new Line("facts-only", "No span carries a verdict.", SpanChecks::factsOnly));
	}

	private static BiConsumer<Survey, Verdict> onOutline(BiConsumer<Outline, Verdict> judge) {
		return (survey, verdict) -> judge.accept(survey.outline, verdict);
	}

	private record Line(String id, String whatHolds, BiConsumer<Survey, Verdict> judge) {

		Report.Check apply(Survey survey) {
			Verdict verdict = new Verdict();
			this.judge.accept(survey, verdict);
			return verdict.toCheck(this.id, this.whatHolds);
		}

	}

}
