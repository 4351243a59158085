package io.praval.internal.mcp;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

import io.modelcontextprotocol.client.McpAsyncClient;
import io.modelcontextprotocol.spec.McpSchema;
import io.praval.internal.Fields;
import io.praval.internal.boundary.Boundary;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

import org.springframework.util.ReflectionUtils;

/**
 * The tool calls that one client is waiting for, so that a sampling or elicitation
 * request from the server can be handled in the run that caused it.
 */
final class OpenCalls {

	private final Set<Boundary> traced = ConcurrentHashMap.newKeySet();

	private final AtomicInteger untraced = new AtomicInteger();

	private OpenCalls() {
	}

	/** Wraps the client's handlers, whose names differ between SDK versions, once. */
	@SuppressWarnings("unchecked")
	static OpenCalls of(McpAsyncClient client) {
		OpenCalls calls = new OpenCalls();
		synchronized (client) {
			for (Field field : Fields.matching(client.getClass(), OpenCalls::holdsHandler)) {
				Object handler = ReflectionUtils.getField(field, client);
				if (handler instanceof Handler wrapped) {
					return wrapped.calls;
				}
				if (handler != null) {
					ReflectionUtils.setField(field, client,
							new Handler(calls, (Function<Object, Mono<Object>>) handler));
				}
			}
		}
		return calls;
	}

	private static boolean holdsHandler(Field field) {
		return field.getType() == Function.class && field.getName().endsWith("Handler")
				&& !Modifier.isFinal(field.getModifiers());
	}

	/** Notes a call; null stands for one outside any boundary. */
	void add(@Nullable Boundary call) {
		if (call != null) {
			this.traced.add(call);
		}
		else {
			this.untraced.incrementAndGet();
		}
	}

	void remove(@Nullable Boundary call) {
		if (call != null) {
			this.traced.remove(call);
		}
		else {
			this.untraced.decrementAndGet();
		}
	}

	/** The call or run behind a request. It never guesses between runs. */
	private @Nullable Boundary causeOf(Map<String, String> context) {
		String traceparent = context.get(TraceMeta.TRACEPARENT);
		List<Boundary> calls = List.copyOf(this.traced);
		if (traceparent != null) {
			calls = named(calls, traceparent, (call) -> call.span().traceId());
			// Another kind of server sends its own span's id, not the call's.
			List<Boundary> exact = named(calls, traceparent, (call) -> call.span().spanId());
			calls = exact.isEmpty() ? calls : exact;
		}
		if (calls.isEmpty()) {
			return null;
		}
		Boundary first = calls.get(0);
		if ((traceparent == null && this.untraced.get() > 0)
				|| calls.stream().anyMatch((call) -> !Objects.equals(call.run(), first.run()))) {
			first.engine()
				.gaps()
				.explain("mcp_request_unattributed",
						() -> "An MCP server sent a request back while several runs were waiting for it, and no trace context said whose it was, so no record has the work of its handler. Have the server copy the call's traceparent into the request's _meta, or give each run a client of its own. Further ones are counted in praval.telemetry.gaps.");
			return null;
		}
		return (calls.size() == 1) ? first : first.run();
	}

	private static List<Boundary> named(List<Boundary> calls, String traceparent,
			Function<Boundary, @Nullable String> id) {
		return calls.stream().filter((call) -> traceparent.contains("-" + id.apply(call) + "-")).toList();
	}

	private record Handler(OpenCalls calls,
			Function<Object, Mono<Object>> original) implements Function<Object, Mono<Object>> {

		@Override
		public Mono<Object> apply(Object request) {
			Boundary cause = this.calls
				.causeOf(TraceMeta.read((request instanceof McpSchema.Request sent) ? sent.meta() : null));
			return (cause != null) ? Monos.within(cause, () -> this.original.apply(request))
					: this.original.apply(request);
		}

	}

}
