package io.praval.internal.langchain4j;

import java.lang.reflect.Method;
import java.util.Collection;

import dev.langchain4j.store.memory.chat.ChatMemoryStore;
import io.praval.internal.boundary.Boundary;
import io.praval.internal.boundary.RetrievalBoundary;
import io.praval.internal.boundary.StoreBoundary;
import org.jspecify.annotations.Nullable;

/** Describes a call of a retriever, an embedding store or a chat memory's store. */
final class StoreCalls {

	private StoreCalls() {
	}

	/** The call's boundary, or null if it is only a part of the one that is open. */
	static @Nullable Boundary describe(Boundary parent, String name, Method declared, @Nullable Object[] arguments) {
		String method = declared.getName();
		StoreBoundary store;
		if (declared.getDeclaringClass() == ChatMemoryStore.class) {
			TracedMemory.adoptConversation(parent, arguments[0]);
			store = parent.engine()
				.memory(method.startsWith("get") ? TracedMemory.READ
						: method.startsWith("update") ? TracedMemory.WRITE : TracedMemory.CLEAR);
		}
		else if (method.startsWith("add") || method.startsWith("remove")) {
			store = parent.engine().storage(name, method.startsWith("add") ? "add" : "delete");
		}
		else {
			return (parent instanceof RetrievalBoundary) ? null : Retrievals.describe(parent, name, arguments[0]);
		}
		store.under(parent);
		store.count(countOf(method, arguments));
		return (parent.kind() != store.kind()) ? store : null;
	}

	private static int countOf(String method, @Nullable Object[] arguments) {
		for (Object argument : arguments) {
			if (argument instanceof Collection<?> items) {
				return items.size();
			}
		}
		return (method.equals("add") || method.equals("remove")) ? 1 : -1;
	}

}
