package io.praval.internal.langchain4j;

import java.util.HashSet;
import java.util.Set;

import io.praval.internal.boundary.Boundary;
import io.praval.observation.PravalObservationDocumentation;
import org.jspecify.annotations.Nullable;

import org.springframework.aop.support.AopUtils;

/**
 * Where an exchange stands among models that call each other, as a router or a fallback
 * does. The inner calls go under the wrapper's, and then only they are billed.
 */
final class Nesting {

	/** The model itself, with no proxy. */
	private final Object model;

	private final Boundary parent;

	private final @Nullable Nesting outer;

	/**
	 * The ids of the replies to inner calls, or null while there has been no such call.
	 */
	private @Nullable Set<String> innerReplies;

	Nesting(Object model, Boundary parent) {
		this.model = model;
		this.parent = parent;
		this.outer = of(parent);
		if (this.outer != null) {
			this.outer.innerCall(null);
		}
	}

	/**
	 * Whether a call of this model is the provider call that is already open: one that
	 * the application describes by hand, or that another proxy of the model has begun.
	 */
	static boolean isOpenFor(Object model, PravalObservationDocumentation kind, Boundary above) {
		if (above.kind() != kind) {
			return false;
		}
		Nesting open = of(above);
		// A scoped proxy does not tell its target.
		return open == null || open.model == model || AopUtils.isAopProxy(open.model);
	}

	/**
	 * What a chat call made during this boundary goes under. A provider's own model wraps
	 * no other, so a call from one of its listeners is billed beside it.
	 */
	static Boundary placeWithin(Boundary above) {
		Nesting open = of(above);
		return (open != null && !mayWrapOthers(above)) ? open.parent : above;
	}

	/** Whether the call's model is the application's own class, or names no provider. */
	static boolean mayWrapOthers(Boundary call) {
		Nesting open = of(call);
		return open != null && (!open.model.getClass().getName().startsWith("dev.langchain4j.")
				|| Providers.OTHER.equals(call.name()));
	}

	void replied(@Nullable String id) {
		if (this.outer != null) {
			this.outer.innerCall(id);
		}
	}

	synchronized boolean hasInnerCalls() {
		return this.innerReplies != null;
	}

	/** Whether there were inner calls, but none of them gave this reply. */
	synchronized boolean isFromUntracedModel(@Nullable String id) {
		return this.innerReplies != null && id != null && !this.innerReplies.contains(id);
	}

	private synchronized void innerCall(@Nullable String replyId) {
		if (this.innerReplies == null) {
			this.innerReplies = new HashSet<>();
		}
		if (replyId != null) {
			this.innerReplies.add(replyId);
		}
	}

	private static @Nullable Nesting of(Boundary boundary) {
		Exchange exchange = boundary.attachment(Exchange.class);
		return (exchange != null) ? exchange.nesting() : null;
	}

}
