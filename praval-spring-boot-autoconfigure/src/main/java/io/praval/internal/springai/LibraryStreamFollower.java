package io.praval.internal.springai;

import java.util.List;
import java.util.Set;

import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import io.micrometer.observation.contextpropagation.ObservationThreadLocalAccessor;
import io.praval.internal.Fields;
import io.praval.internal.boundary.ActiveBoundary;
import io.praval.internal.boundary.Boundary;
import io.praval.internal.boundary.ResultFollower;
import org.jspecify.annotations.Nullable;
import reactor.core.Scannable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Hooks;
import reactor.util.context.Context;

import org.springframework.ai.chat.client.advisor.api.Advisor;
import org.springframework.ai.chat.client.advisor.api.BaseAdvisorChain;

/**
 * Spares a {@code ChatClient} stream the run's Reactor context where nothing could read
 * it. Spring AI passes each chunk through several {@code mapNotNull}s, and for each one
 * Reactor would put the span and the MDC on the thread and take them off again. The
 * request finds its run on the subscribing thread instead.
 * <p>
 * Only a stream that is known, operator by operator, is spared. Any other, and any that a
 * new Reactor or Spring AI builds differently, keeps its context.
 */
public final class LibraryStreamFollower implements ResultFollower {

	/** Operators that neither read the context nor move the subscription. */
	private static final Set<String> BLIND = Set.of("FluxMap", "FluxMapFuseable", "FluxFilter", "FluxFilterFuseable",
			"FluxPeek", "FluxPeekFuseable", "FluxDoFinally");

	private static final String CLIENT = Slots.LIBRARY + "chat.client.DefaultChatClient$";

	private final SpringAiAdapter adapter;

	private final ResultFollower publishers;

	public LibraryStreamFollower(SpringAiAdapter adapter, ResultFollower publishers) {
		this.adapter = adapter;
		this.publishers = publishers;
	}

	@Override
	public boolean follows(Class<?> resultType) {
		return Flux.class.isAssignableFrom(resultType);
	}

	@Override
	public Object follow(Object result, Class<?> returnType, Boundary boundary) {
		boolean spared = returnType.isAssignableFrom(Flux.class) && this.adapter.isOn() && readsNoContext(result);
		return this.publishers.follow(
				spared ? ((Flux<?>) result).contextWrite(LibraryStreamFollower::withoutRun) : result, returnType,
				boundary);
	}

	/** Gives the request's observation the parent that its context no longer names. */
	static void restoreParent(Observation.Context request, Boundary parent) {
		if (request.getParentObservation() == null && !parent.observation().isNoop()) {
			request.setParentObservation(parent.observation());
		}
	}

	/** Gives the run back to the model, whose code may be the application's. */
	static Context restoreRun(Context context, Boundary turn) {
		Boundary parent = turn.parent();
		return (parent == null || context.hasKey(ActiveBoundary.KEY)) ? context
				: context.put(ActiveBoundary.KEY, parent);
	}

	static boolean areAllTheLibrarys(List<? extends Advisor> advisors) {
		return advisors.stream().allMatch((advisor) -> advisor.getClass().getName().startsWith(Slots.LIBRARY));
	}

	private static Context withoutRun(Context context) {
		boolean inRun = context.<Boundary>get(ActiveBoundary.KEY).run() != null;
		return (inRun && !Hooks.isAutomaticContextPropagationEnabled())
				? context.delete(ActiveBoundary.KEY).delete(ObservationThreadLocalAccessor.KEY) : context;
	}

	private static boolean readsNoContext(Object stream) {
		Object operator = stream;
		while (operator instanceof Scannable step && (BLIND.contains(step.getClass().getSimpleName())
				|| isClients(captured(Fields.find(step, "handler", Object.class))))) {
			operator = step.scan(Scannable.Attr.PARENT);
		}
		Object request = (operator != null)
				? captured(Fields.find(operator, "contextualPublisherFactory", Object.class)) : null;
		if (request == null || !isClients(request)) {
			return false;
		}
		ObservationRegistry registry = Fields.find(request, "observationRegistry", ObservationRegistry.class);
		BaseAdvisorChain chain = Fields.find(request, "advisorChain", BaseAdvisorChain.class);
		return registry != null && !registry.isNoop() && chain != null && areAllTheLibrarys(chain.getStreamAdvisors());
	}

	/** The first value that a lambda has captured. */
	private static @Nullable Object captured(@Nullable Object lambda) {
		return (lambda != null) ? Fields.find(lambda, "arg$1", Object.class) : null;
	}

	private static boolean isClients(@Nullable Object part) {
		return part != null && part.getClass().getName().startsWith(CLIENT);
	}

}
