package io.praval.internal.content;

import java.text.Normalizer;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import io.praval.ContentRedactor;

/**
 * Removes sensitive text: the built-in and the application's patterns all see the
 * original and its composed form, and then the application's redactors run. Thread-safe.
 */
public final class Redaction {

	public static final String MARK = "[REDACTED]";

	/** Ids and tags are cut to 256 characters, so this covers one and the margin. */
	private static final int MAX_ID_LENGTH = 512 + Excerpt.MARGIN;

	private final List<Pattern> patterns;

	private final Supplier<List<ContentRedactor>> redactors;

	public Redaction(List<Pattern> patterns, Supplier<List<ContentRedactor>> redactors) {
		this.patterns = List.copyOf(patterns);
		this.redactors = redactors;
	}

	/**
	 * Whether a built-in pattern matches in the part of an id or tag that is exported.
	 */
	public static boolean looksSensitive(String id) {
		return !SecretScanner.scan(id.substring(0, Math.min(id.length(), MAX_ID_LENGTH))).isEmpty();
	}

	/**
	 * Whether a text holds a key, token or password that has not been redacted. Personal
	 * data does not count.
	 */
	public static boolean holdsCredential(String text) {
		BitSet found = SecretScanner.scanCredentials(text);
		for (int start = found.nextSetBit(0); start >= 0; start = found.nextSetBit(found.nextClearBit(start))) {
			String value = text.substring(start, found.nextClearBit(start));
			if (!value.contains(MARK) && !value.equals(ContentCapture.CUT_MARK)) {
				return true;
			}
		}
		return false;
	}

	/**
	 * Redacts an excerpt. One that was cut loses its margin, where a secret may have
	 * begun that nothing can recognise yet. Throws if a pattern or redactor fails.
	 */
	Result apply(Excerpt excerpt) {
		String raw = excerpt.text();
		int keep = excerpt.cut() ? Math.max(0, raw.length() - Excerpt.MARGIN) : raw.length();
		BitSet hidden = find(excerpt, keep);
		if (!Normalizer.isNormalized(raw, Normalizer.Form.NFC)) {
			ComposedText composed = new ComposedText(raw);
			composed.markInOriginal(find(composed.excerpt(excerpt.cut()), composed.lengthOf(keep)), hidden);
		}
		keep = hidden.get(keep) ? hidden.nextClearBit(keep) : keep;
		String kept = mask(raw, hidden, 0, keep);
		boolean changed = hidden.previousSetBit(keep - 1) >= 0;
		List<ContentRedactor> redactors = this.redactors.get();
		if (redactors.isEmpty()) {
			return new Result(kept, changed);
		}
		String margin = mask(raw, hidden, keep, raw.length());
		String text = kept + margin;
		for (ContentRedactor redactor : redactors) {
			text = Objects.requireNonNull(redactor.redact(text));
		}
		text = text.substring(0, Math.max(0, text.length() - margin.length()));
		return new Result(text, changed || !text.equals(kept));
	}

	private BitSet find(Excerpt excerpt, int keep) {
		BitSet hidden = SecretScanner.scan(excerpt.text());
		for (Pattern pattern : this.patterns) {
			hideMatches(pattern, excerpt, keep, hidden);
		}
		return hidden;
	}

	private static void hideMatches(Pattern pattern, Excerpt excerpt, int keep, BitSet hidden) {
		int length = excerpt.text().length();
		Matcher matcher = pattern.matcher(new MeteredText(excerpt.text()));
		while (matcher.find()) {
			hidden.set(matcher.start(), matcher.end());
		}
		if (!excerpt.cut()) {
			return;
		}
		// An attempt that ran out of text might have matched with more of it.
		matcher.useTransparentBounds(true).useAnchoringBounds(false);
		for (int start = 0; start < Math.min(keep, length); start++) {
			matcher.region(start, length).lookingAt();
			if (matcher.hitEnd()) {
				hidden.set(start, length);
				return;
			}
		}
	}

	private static String mask(String raw, BitSet hidden, int from, int to) {
		if (hidden.isEmpty()) {
			return raw.substring(from, to);
		}
		StringBuilder masked = new StringBuilder();
		int shown = from;
		for (int start = hidden.nextSetBit(from); start >= 0 && start < to; start = hidden.nextSetBit(shown)) {
			masked.append(raw, shown, start).append(MARK);
			shown = hidden.nextClearBit(start);
		}
		return masked.append(raw, shown, to).toString();
	}

	record Result(String text, boolean changed) {
	}

}
