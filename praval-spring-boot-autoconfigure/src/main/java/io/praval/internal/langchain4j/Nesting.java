package io.praval.internal.langchain4j;

import java.util.Collections;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;

import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.output.TokenUsage;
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
	 * What a reply made of the inner calls' may have: the id or tokens of one, or the
	 * tokens of all so far. Null while there has been no such call.
	 */
	private @Nullable Set<Object> innerMarks;

	private Tokens innerTokens = new Tokens(0, 0);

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
		return open != null && (!open.model.getClass().getName().startsWith(LibraryTypes.ROOT)
				|| Providers.OTHER.equals(call.name()));
	}

	void replied(ChatResponse reply) {
		if (this.outer != null) {
			this.outer.innerCall(reply);
		}
	}

	synchronized boolean hasInnerCalls() {
		return this.innerMarks != null;
	}

	/** Whether there were inner calls, but this reply is not made of theirs. */
	synchronized boolean isFromUntracedModel(ChatResponse reply) {
		return this.innerMarks != null && reply.id() != null && !this.innerMarks.contains(reply.id())
				&& !this.innerMarks.contains(Tokens.of(reply));
	}

	private synchronized void innerCall(@Nullable ChatResponse reply) {
		if (this.innerMarks == null) {
			this.innerMarks = new HashSet<>();
		}
		if (reply != null) {
			Tokens tokens = Tokens.of(reply);
			this.innerTokens = new Tokens(this.innerTokens.input() + tokens.input(),
					this.innerTokens.output() + tokens.output());
			Collections.addAll(this.innerMarks, reply.id(), tokens, this.innerTokens);
		}
	}

	private static @Nullable Nesting of(Boundary boundary) {
		Exchange exchange = boundary.attachment(Exchange.class);
		return (exchange != null) ? exchange.nesting() : null;
	}

	private record Tokens(long input, long output) {

		static Tokens of(ChatResponse reply) {
			TokenUsage usage = Objects.requireNonNullElseGet(reply.tokenUsage(), TokenUsage::new);
			return new Tokens(Objects.requireNonNullElse(usage.inputTokenCount(), 0),
					Objects.requireNonNullElse(usage.outputTokenCount(), 0));
		}

	}

}
