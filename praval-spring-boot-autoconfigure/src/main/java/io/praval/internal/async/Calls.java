package io.praval.internal.async;

import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicReference;

import io.praval.internal.boundary.Boundary;
import org.jspecify.annotations.Nullable;

/**
 * The calls of work that a method returned for its caller to do. Like a subscription,
 * each has a boundary of its own.
 */
public final class Calls {

	private final Subscriptions subscriptions;

	private final AtomicReference<@Nullable Boundary> reserved = new AtomicReference<>();

	/** Made on the calling thread, as the method returns. */
	public Calls(Boundary method) {
		this.subscriptions = new Subscriptions(method);
	}

	/** Whether the caller knows the work only by this interface. */
	public static boolean canReplace(Object work, Class<?> returnType, Class<?> type) {
		return returnType == type || (returnType == Object.class && isNameless(work, type));
	}

	/** Whether it is a lambda or the like, which can be cast to nothing but this. */
	static boolean isNameless(Object work, Class<?> type) {
		Class<?> own = work.getClass();
		Class<?>[] interfaces = own.getInterfaces();
		return (own.isSynthetic() || own.isAnonymousClass()) && own.getSuperclass() == Object.class
				&& interfaces.length == 1 && interfaces[0] == type;
	}

	/** Starts the boundary of the next call, which is now waiting for a thread. */
	public Boundary reserve() {
		Boundary boundary = next();
		this.reserved.set(boundary);
		return boundary;
	}

	/** The started boundary of a call that begins. */
	public Boundary next() {
		Boundary boundary = this.reserved.getAndSet(null);
		boundary = (boundary != null) ? boundary : this.subscriptions.next(null, null);
		// What the call returns may be lazy too, and then goes on in this boundary.
		boundary.use();
		return boundary;
	}

	public Callable<?> trace(Callable<?> work) {
		return () -> next().call(work::call);
	}

}
