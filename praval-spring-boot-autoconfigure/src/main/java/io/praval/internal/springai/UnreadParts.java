package io.praval.internal.springai;

import java.util.Set;

import io.micrometer.common.KeyValues;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationConvention;
import io.micrometer.observation.ObservationRegistry;
import io.praval.internal.Fields;
import org.jspecify.annotations.Nullable;

/**
 * Spares a blocking observation of Spring AI's the work that only its span needed, since
 * inside a run it has none. At the stop, its convention would work out a contextual name
 * and high-cardinality key values, and Boot would make the span current once more for the
 * timer's exemplar. They are left out only if nothing in the registry could read them.
 * Its meters keep their tags, and an exemplar names the span around it.
 */
final class UnreadParts {

	/** Their tags come from the request alone, so the context has them already. */
	private static final Set<String> SETTLED_AT_START = Set.of(
			Slots.LIBRARY + "chat.client.observation.DefaultChatClientObservationConvention",
			Slots.LIBRARY + "chat.client.advisor.observation.DefaultAdvisorObservationConvention",
			Slots.LIBRARY + "tool.observation.DefaultToolCallingObservationConvention");

	private static final ClassValue<Boolean> IS_SETTLED = new ClassValue<>() {
		@Override
		protected Boolean computeValue(Class<?> convention) {
			return SETTLED_AT_START.contains(convention.getName());
		}
	};

	private static final TagsOnly NOTHING_MORE = new TagsOnly(null);

	private volatile @Nullable Readers readers;

	/**
	 * Called in the scope of its work, where alone a handler can reach the observation.
	 */
	@SuppressWarnings("unchecked")
	void skip(Observation.Context context, Tap tap) {
		// All registries share one current observation.
		Observation observation = ObservationRegistry.NOOP.getCurrentObservation();
		if (observation == null || observation.getContext() != context
				|| !areUnread(observation.getObservationRegistry())) {
			return;
		}
		Object convention = Fields.find(observation, "convention", Object.class);
		if (convention != null) {
			observation.observationConvention(IS_SETTLED.get(convention.getClass()) ? NOTHING_MORE
					: new TagsOnly((ObservationConvention<Observation.Context>) convention));
			tap.boundary.span().withdrawFrom(context);
		}
	}

	private boolean areUnread(ObservationRegistry registry) {
		Readers known = this.readers;
		if (known == null || !known.describes(registry)) {
			known = new Readers(registry);
			this.readers = known;
		}
		return known.areBlind();
	}

	private record TagsOnly(@Nullable ObservationConvention<Observation.Context> source)
			implements
				ObservationConvention<Observation.Context> {

		@Override
		public boolean supportsContext(Observation.Context context) {
			return true;
		}

		@Override
		public KeyValues getLowCardinalityKeyValues(Observation.Context context) {
			return (this.source != null) ? this.source.getLowCardinalityKeyValues(context) : KeyValues.empty();
		}

	}

}
