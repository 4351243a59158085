package io.praval.internal.springai;

import java.util.List;
import java.util.Objects;

import io.praval.internal.boundary.ActiveBoundary;
import io.praval.internal.boundary.Boundary;
import io.praval.internal.boundary.BoundaryScope;

import org.springframework.ai.document.Document;
import org.springframework.ai.vectorstore.SearchRequest;
import org.springframework.ai.vectorstore.VectorStore;
import org.springframework.ai.vectorstore.filter.Filter;

/**
 * The store of the advisor that keeps chat memory in one. It embeds a streamed answer on
 * a thread that has no context, and only the documents say whose it is.
 *
 * @param delegate the application's store
 */
record ConversationStore(VectorStore delegate) implements VectorStore {

	static Object around(Object store) {
		return (store instanceof ConversationStore) ? store : new ConversationStore((VectorStore) store);
	}

	@Override
	public void write(List<Document> documents) {
		Object conversation = documents.isEmpty() ? null : documents.get(0).getMetadata().get("conversationId");
		Boundary current = ActiveBoundary.get();
		Boundary owner = Conversations.owner(Objects.toString(conversation, null), current);
		BoundaryScope scope = (owner != null && owner != current) ? owner.open() : null;
		try (scope) {
			this.delegate.write(documents);
		}
	}

	@Override
	public void add(List<Document> documents) {
		this.delegate.add(documents);
	}

	@Override
	public void delete(List<String> ids) {
		this.delegate.delete(ids);
	}

	@Override
	public void delete(Filter.Expression filter) {
		this.delegate.delete(filter);
	}

	@Override
	public List<Document> similaritySearch(SearchRequest request) {
		return this.delegate.similaritySearch(request);
	}

}
