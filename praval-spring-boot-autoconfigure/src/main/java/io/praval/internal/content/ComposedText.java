package io.praval.internal.content;

import java.text.Normalizer;
import java.util.BitSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A text in Unicode's composed form (NFC) that knows where each character came from, so
 * that what is found in it can be hidden in the original.
 */
final class ComposedText {

	private static final Pattern GRAPHEME = Pattern.compile("\\X");

	/** Ordering a run of marks takes quadratic time, and no script has one this long. */
	private static final int MAX_GRAPHEME = 32;

	private final StringBuilder text = new StringBuilder();

	/** Where each grapheme ends, in the original and here. */
	private final BitSet originalEnds = new BitSet();

	private final BitSet ends = new BitSet();

	ComposedText(String original) {
		Matcher grapheme = GRAPHEME.matcher(original);
		int start = 0;
		while (grapheme.region(start, Math.min(original.length(), start + MAX_GRAPHEME)).lookingAt()) {
			this.text.append(Normalizer.normalize(grapheme.group(), Normalizer.Form.NFC));
			start = grapheme.end();
			this.originalEnds.set(start);
			this.ends.set(this.text.length());
		}
	}

	/** A cut may have parted the last letter from its marks, so that one is left out. */
	Excerpt excerpt(boolean cut) {
		int length = this.text.length();
		return new Excerpt(this.text.substring(0, cut ? Math.max(0, this.ends.previousSetBit(length - 1)) : length),
				cut);
	}

	/** The length here of the graphemes that begin within that much of the original. */
	int lengthOf(int originalLength) {
		int length = 0;
		for (int read = 0; read < originalLength; read = this.originalEnds.nextSetBit(read + 1)) {
			length = this.ends.nextSetBit(length + 1);
		}
		return length;
	}

	/** Marks the whole of each original grapheme that has a character found here. */
	void markInOriginal(BitSet found, BitSet original) {
		int from = 0;
		int next = found.nextSetBit(0);
		for (int end = this.ends.nextSetBit(1); next >= 0 && end >= 0; end = this.ends.nextSetBit(end + 1)) {
			int to = this.originalEnds.nextSetBit(from + 1);
			if (next < end) {
				original.set(from, to);
				next = found.nextSetBit(end);
			}
			from = to;
		}
	}

}
