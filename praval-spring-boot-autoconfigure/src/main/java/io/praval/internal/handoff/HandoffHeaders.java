package io.praval.internal.handoff;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

import io.praval.internal.Text;
import io.praval.internal.boundary.Handoff;
import org.jspecify.annotations.Nullable;

import org.springframework.util.StringUtils;

/**
 * The headers of a message, read as a handoff's; and how a handoff's are written. Those
 * without our prefix are W3C's and Python Praval's. No value, however odd, makes it
 * throw.
 */
public final class HandoffHeaders {

	/** The target of a broadcast, for which Python Praval's header is empty. */
	public static final String EVERYONE = "*";

	static final String TRACEPARENT = "traceparent";

	static final String TRACESTATE = "tracestate";

	static final String ID = "spore_id";

	static final String TYPE = "spore_type";

	static final String SOURCE = "from_agent";

	static final String TARGET = "to_agent";

	static final String CHANNEL = "praval_channel";

	static final String CONVERSATION = "praval_conversation_id";

	static final String SENT_AT = "praval_sent_at";

	/** W3C's limit for baggage, the longest header that has a use. */
	private static final int MAX_LENGTH = 8192;

	private final Function<String, ? extends @Nullable Object> lookup;

	/** The lookup gives a header as text, as bytes, or as a list of either. */
	public HandoffHeaders(Function<String, ? extends @Nullable Object> lookup) {
		this.lookup = lookup;
	}

	/**
	 * Whether a handoff's sender wrote these headers. An id alone is the application's
	 * own, or comes from a Python agent that does not trace.
	 */
	boolean isHandoff() {
		return StringUtils.hasLength(text(ID)) && (text(TRACEPARENT) != null || text(SENT_AT) != null);
	}

	@Nullable String id() {
		return decoded(ID);
	}

	/**
	 * The handoff as its sender described it, on the channel that it came by if known.
	 */
	Handoff handoff(String system, @Nullable String channel) {
		return new Handoff(system, id(), decoded(TYPE), decoded(SOURCE), target(),
				(channel != null) ? channel : decoded(CHANNEL), decoded(CONVERSATION));
	}

	@Nullable String target() {
		String target = decoded(TARGET);
		return "".equals(target) ? EVERYONE : target;
	}

	/** Zero if the time is missing or unreadable, or our clock is behind the sender's. */
	long nanosSinceSent() {
		String sentAt = text(SENT_AT);
		try {
			long sent = (sentAt != null) ? Long.parseLong(sentAt) : 0;
			return (sent > 0) ? TimeUnit.MICROSECONDS.toNanos(Math.max(0, epochMicros() - sent)) : 0;
		}
		catch (NumberFormatException ex) {
			return 0;
		}
	}

	/** A number, because writing and parsing ISO 8601 costs as much as a span. */
	private static long epochMicros() {
		return ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now());
	}

	@Nullable String text(String name) {
		try {
			Object value = this.lookup.apply(name);
			if (value == null || (value instanceof String plain && plain.length() <= MAX_LENGTH)) {
				return (String) value;
			}
			if (value instanceof List<?> values) {
				value = values.isEmpty() ? null : values.get(values.size() - 1);
			}
			if (value instanceof byte[] bytes) {
				return new String(bytes, 0, Math.min(bytes.length, MAX_LENGTH), StandardCharsets.UTF_8);
			}
			String text = Objects.toString(value, null);
			return (text != null && text.length() > MAX_LENGTH) ? text.substring(0, MAX_LENGTH) : text;
		}
		catch (RuntimeException ex) {
			return null;
		}
	}

	private @Nullable String decoded(String name) {
		String text = text(name);
		try {
			return (text != null && text.indexOf('%') >= 0) ? StringUtils.uriDecode(text, StandardCharsets.UTF_8)
					: text;
		}
		catch (IllegalArgumentException ex) {
			// Python Praval escapes nothing, so this is a name with a percent sign.
			return text;
		}
	}

	/**
	 * Writes all but the trace context. Through the API the headers may go over HTTP, so
	 * all are plain ASCII. A broker gets the agents' names as they are, which is how
	 * Python Praval compares them.
	 */
	static void write(Handoff handoff, Map<String, String> headers) {
		Function<String, String> names = handoff.system().equals(Handoff.API_SYSTEM) ? HandoffHeaders::ascii
				: Text::line;
		write(headers, ID, handoff.id(), names);
		write(headers, SOURCE, handoff.source(), names);
		write(headers, TARGET, EVERYONE.equals(handoff.target()) ? "" : handoff.target(), names);
		write(headers, CHANNEL, handoff.channel(), HandoffHeaders::ascii);
		write(headers, CONVERSATION, handoff.conversationId(), HandoffHeaders::ascii);
		headers.put(SENT_AT, Long.toString(epochMicros()));
	}

	private static void write(Map<String, String> headers, String name, @Nullable String value,
			Function<String, String> escape) {
		if (value != null) {
			headers.put(name, escape.apply(value));
		}
	}

	/** The text itself if any transport keeps it intact, and else percent-encoded. */
	private static String ascii(String text) {
		for (int i = 0; i < text.length(); i++) {
			char c = text.charAt(i);
			if (c < ' ' || c > '~' || c == '%' || (c == ' ' && (i == 0 || i == text.length() - 1))) {
				return URLEncoder.encode(text, StandardCharsets.UTF_8).replace("+", "%20");
			}
		}
		return text;
	}

}
