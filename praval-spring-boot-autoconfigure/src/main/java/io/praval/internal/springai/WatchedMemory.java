package io.praval.internal.springai;

import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;

import io.praval.internal.boundary.ActiveBoundary;
import io.praval.internal.boundary.Boundary;
import io.praval.observation.PravalObservationDocumentation;

import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.messages.Message;

/**
 * Shows a chat memory's reads and writes inside a run. Spring AI does not observe them.
 *
 * @param delegate the application's memory
 */
record WatchedMemory(ChatMemory delegate) implements ChatMemory {

	@Override
	public void add(String conversationId, Message message) {
		watch("write", conversationId, () -> {
			this.delegate.add(conversationId, message);
			return Collections.singletonList(message);
		});
	}

	@Override
	public void add(String conversationId, List<Message> messages) {
		watch("write", conversationId, () -> {
			this.delegate.add(conversationId, messages);
			return messages;
		});
	}

	@Override
	public List<Message> get(String conversationId) {
		return watch("read", conversationId, () -> this.delegate.get(conversationId));
	}

	@Override
	public void clear(String conversationId) {
		watch("clear", conversationId, () -> {
			this.delegate.clear(conversationId);
			return Boolean.TRUE;
		});
	}

	/** The boundary counts the messages in the work's result. */
	private <T> T watch(String operation, String conversationId, Supplier<T> work) {
		Boundary current = ActiveBoundary.get();
		Boundary parent = Conversations.owner(conversationId, current);
		if (parent == null || parent.run() == null || parent.kind() == PravalObservationDocumentation.MEMORY) {
			return work.get();
		}
		// An id in the request has been judged already, as the object that it was.
		Rounds request = Rounds.ofTurn(parent);
		if (request == null || request.conversation == null) {
			Conversations.adopt(parent, conversationId);
		}
		Boundary memory = parent.engine().memory(operation);
		if (parent != current) {
			memory.under(parent);
		}
		return memory.call(work::get);
	}

}
