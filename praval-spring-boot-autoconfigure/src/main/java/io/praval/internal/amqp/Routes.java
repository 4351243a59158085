package io.praval.internal.amqp;

import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import io.praval.internal.handoff.Destinations;
import io.praval.internal.handoff.HandoffHeaders;
import io.praval.internal.handoff.Handoffs;
import io.praval.internal.handoff.Send;
import org.jspecify.annotations.Nullable;

import org.springframework.util.StringUtils;

/** What an exchange and a routing key say about a handoff. */
final class Routes {

	static final String SYSTEM = "rabbitmq";

	private static final Pattern PYTHON_KEY = Pattern
		.compile("(?:agent\\.(.+)|broadcast)\\.(?:knowledge|request|response|broadcast|notification)");

	private Routes() {
	}

	/** The exchange, or on the default exchange the queue that the key names. */
	static String destination(@Nullable String exchange, @Nullable String routingKey) {
		return StringUtils.hasLength(exchange) ? exchange : Objects.requireNonNullElse(routingKey, "");
	}

	/** Begins the handoff that a message on this route is, if it is one. */
	static @Nullable Send send(Destinations destinations, @Nullable String exchange, @Nullable String routingKey,
			Map<String, Object> headers) {
		String destination = destination(exchange, routingKey);
		return destinations.send(SYSTEM, destination, target(destination, routingKey), Handoffs.reader(headers));
	}

	/**
	 * The destination, unless the key is one of Python Praval's, whose subscribers drop a
	 * message with any other target than the key's.
	 */
	private static String target(String destination, @Nullable String routingKey) {
		if (routingKey == null || !(routingKey.startsWith("agent.") || routingKey.startsWith("broadcast."))) {
			return destination;
		}
		Matcher python = PYTHON_KEY.matcher(routingKey);
		return python.matches() ? Objects.requireNonNullElse(python.group(1), HandoffHeaders.EVERYONE) : destination;
	}

}
