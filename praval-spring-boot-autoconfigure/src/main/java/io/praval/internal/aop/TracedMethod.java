package io.praval.internal.aop;

import java.lang.reflect.Method;
import java.util.List;
import java.util.function.Function;

import io.praval.Operation;
import io.praval.internal.StartupException;
import io.praval.internal.aop.MethodExpression.Call;
import io.praval.internal.boundary.Boundaries;
import io.praval.internal.boundary.Boundary;
import io.praval.internal.boundary.RunBoundary;
import org.jspecify.annotations.Nullable;

import org.springframework.core.KotlinDetector;
import org.springframework.core.ResolvableType;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.scheduling.annotation.Async;
import org.springframework.util.ClassUtils;

/** Everything about an annotated method, worked out once. */
public final class TracedMethod {

	/** Outermost first. Most methods have one; an agent that is also a tool has two. */
	private final List<Function<Call, Boundary>> templates;

	private final Method method;

	private final boolean joinsItself;

	private final boolean suspending;

	private final boolean returnsNothing;

	private final boolean detached;

	private volatile @Nullable Boolean lazy;

	TracedMethod(Method method, List<Function<Call, Boundary>> templates, boolean joinsItself) {
		this.method = method;
		this.templates = templates;
		this.joinsItself = joinsItself;
		this.suspending = KotlinDetector.isSuspendingFunction(method);
		// Without these, Spring's proxies take the first suspension for the function's
		// end.
		if (this.suspending && !(KotlinDetector.isKotlinReflectPresent() && ClassUtils
			.isPresent("kotlinx.coroutines.reactor.MonoKt", method.getDeclaringClass().getClassLoader()))) {
			throw new StartupException(
					ClassUtils.getQualifiedMethodName(method)
							+ " is a suspending function, which Spring can proxy only with two more libraries.",
					"Add kotlinx-coroutines-reactor and kotlin-reflect.");
		}
		// As in Mono<Void> and CompletableFuture<Void>.
		this.returnsNothing = method.getReturnType() == void.class
				|| ResolvableType.forMethodReturnType(method).getGeneric().resolve() == Void.class;
		this.detached = method.getReturnType() == void.class
				&& (AnnotatedElementUtils.hasAnnotation(method, Async.class)
						|| AnnotatedElementUtils.hasAnnotation(method.getDeclaringClass(), Async.class));
	}

	/** Does a call's work inside the method's boundaries. */
	public <E extends Throwable> @Nullable Object call(Boundaries engine, @Nullable Object target, Object[] arguments,
			Operation.Work<@Nullable Object, E> work) throws E {
		return call(0, new Call(engine, target, arguments), work);
	}

	@SuppressWarnings("NullAway") // It cannot see that this work's result is nullable.
	private <E extends Throwable> @Nullable Object call(int depth, Call call, Operation.Work<@Nullable Object, E> work)
			throws E {
		Operation.Work<@Nullable Object, E> inner = (depth + 1 < this.templates.size())
				? () -> call(depth + 1, call, work) : work;
		Boundary boundary = this.templates.get(depth).apply(call);
		if (this.returnsNothing) {
			boundary.returnsNothing();
		}
		if (this.detached && boundary instanceof RunBoundary run) {
			run.detached();
		}
		return boundary.<@Nullable Object, E>call(inner, this.method.getReturnType(), isLazy(call.engine()));
	}

	/**
	 * Whether it is only part of its class's run, so that a call through {@code this}
	 * loses nothing.
	 */
	boolean joinsItself() {
		return this.joinsItself;
	}

	boolean isSuspending() {
		return this.suspending;
	}

	private boolean isLazy(Boundaries engine) {
		Boolean known = this.lazy;
		if (known == null) {
			// Spring hands advice a suspending function's result as a publisher.
			known = engine.isLazy(this.method.getReturnType()) || this.suspending;
			this.lazy = known;
		}
		return known;
	}

}
