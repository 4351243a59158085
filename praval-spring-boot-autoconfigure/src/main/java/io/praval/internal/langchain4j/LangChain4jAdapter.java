package io.praval.internal.langchain4j;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

import io.praval.internal.api.ObjectTracer;
import io.praval.internal.boundary.ActiveBoundary;
import io.praval.internal.boundary.Boundaries;
import io.praval.internal.boundary.Boundary;
import org.jspecify.annotations.Nullable;

/**
 * Switches the adapter on for one application context while it lives. LangChain4j finds
 * our hooks through a service loader, so they are static, and ask here whose work they
 * see.
 */
public final class LangChain4jAdapter implements ObjectTracer, AutoCloseable {

	private static final List<Boundaries> ENGINES = new CopyOnWriteArrayList<>();

	private final Boundaries engine;

	public LangChain4jAdapter(Boundaries engine) {
		this.engine = engine;
		ENGINES.add(engine);
	}

	static boolean isOnAnywhere() {
		return !ENGINES.isEmpty();
	}

	/**
	 * The boundary that work on this thread belongs under, or null if it is not to be
	 * traced. On LangChain4j's own pools, only the AI service call is known.
	 */
	static @Nullable Boundary here() {
		Boundary current = ActiveBoundary.get();
		if (current != null) {
			return ENGINES.contains(current.engine()) ? current : null;
		}
		Turn turn = Turn.current();
		return (turn != null) ? turn.innermost() : null;
	}

	/** Counts a call that nothing traces, unless that is because the adapter is off. */
	static void reportOutsideRun(String what, String name) {
		if (ActiveBoundary.peek() == null) {
			ENGINES.forEach((engine) -> engine.reportOutsideRun(null, what, name));
		}
	}

	/** Reads the library's objects, whose failure must not reach the application. */
	static void guarded(Boundary boundary, Runnable reading) {
		try {
			reading.run();
		}
		catch (RuntimeException | LinkageError ex) {
			boundary.engine().gaps().fault("adapter_failed", ex);
		}
	}

	static void end(Boundary boundary, @Nullable Throwable failure) {
		if (failure != null) {
			boundary.fail(failure);
		}
		boundary.end();
	}

	@Override
	public Object trace(Object target) {
		return ComponentPostProcessor.trace(target);
	}

	@Override
	public void close() {
		ENGINES.remove(this.engine);
	}

}
