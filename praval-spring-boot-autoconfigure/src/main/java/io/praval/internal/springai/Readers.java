package io.praval.internal.springai;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

import io.micrometer.observation.ObservationHandler;
import io.micrometer.observation.ObservationRegistry;
import io.praval.internal.Fields;

/** The handlers and filters that a registry has at one time. It can gain more. */
final class Readers {

	private static final Set<String> BLIND = Set.of(
			"io.micrometer.core.instrument.observation.DefaultMeterObservationHandler",
			"org.springframework.boot.actuate.autoconfigure.observation.PropertiesObservationFilterPredicate",
			"org.springframework.boot.micrometer.observation.autoconfigure.PropertiesObservationFilterPredicate");

	private static final String TRACING_AWARE = "io.micrometer.tracing.handler.TracingAwareMeterObservationHandler";

	/** By name, since it loads only beside a tracer. */
	private static final String SPAN_CLAIM = Readers.class.getPackageName() + ".SpanClaim";

	private final ObservationRegistry registry;

	private final List<?> handlers;

	private final List<?> filters;

	private final int count;

	private final boolean blind;

	Readers(ObservationRegistry registry) {
		List<?> handlers = Fields.find(registry.observationConfig(), "observationHandlers", List.class);
		List<?> filters = Fields.find(registry.observationConfig(), "observationFilters", List.class);
		this.registry = registry;
		this.handlers = (handlers != null) ? handlers : List.of();
		this.filters = (filters != null) ? filters : List.of();
		this.count = this.handlers.size() + this.filters.size();
		this.blind = handlers != null && filters != null
				&& Stream.concat(handlers.stream(), filters.stream()).allMatch(Readers::isBlind);
	}

	boolean describes(ObservationRegistry registry) {
		return registry == this.registry && this.handlers.size() + this.filters.size() == this.count;
	}

	/**
	 * Whether all are known to read only the tags of an observation that we have claimed.
	 */
	boolean areBlind() {
		return this.blind;
	}

	private static boolean isBlind(Object reader) {
		if (reader instanceof ObservationHandler.FirstMatchingCompositeObservationHandler group) {
			// Those after our claim are never asked.
			return group.getHandlers()
				.stream()
				.takeWhile((member) -> !member.getClass().getName().equals(SPAN_CLAIM))
				.allMatch(Readers::isBlind);
		}
		String type = reader.getClass().getName();
		if (type.equals(TRACING_AWARE)) {
			Object delegate = Fields.find(reader, "delegate", Object.class);
			return delegate != null && isBlind(delegate);
		}
		return BLIND.contains(type) || (type.startsWith(Slots.LIBRARY) && type.endsWith("MeterObservationHandler"))
				|| type.startsWith("io.praval.internal.");
	}

}
