package io.praval.internal.springai;

import java.util.List;

import io.praval.internal.boundary.Boundaries;
import io.praval.internal.boundary.Boundary;
import io.praval.internal.boundary.RetrievalBoundary;

import org.springframework.ai.document.Document;
import org.springframework.ai.vectorstore.SearchRequest;
import org.springframework.ai.vectorstore.observation.VectorStoreObservationContext;

/** One search of a vector store, or one change to it. */
final class StoreTap extends BoundaryTap {

	private final VectorStoreObservationContext context;

	private StoreTap(Boundary boundary, VectorStoreObservationContext context) {
		super(boundary, true);
		this.context = context;
	}

	static Translator<?> starter() {
		return new Translator<>(VectorStoreObservationContext.class) {
			@Override
			Tap start(VectorStoreObservationContext context, Boundary parent) {
				Boundary boundary = describe(context, parent.engine());
				BoundaryTap.start(boundary, parent, true);
				return new StoreTap(boundary, context);
			}
		};
	}

	private static Boundary describe(VectorStoreObservationContext context, Boundaries boundaries) {
		SearchRequest search = context.getQueryRequest();
		if (search == null) {
			return boundaries.storage(context.getDatabaseSystem(), context.getOperationName());
		}
		// Not the collection's name, which is often a tenant's and would tag a meter.
		RetrievalBoundary retrieval = boundaries.retrieval(context.getDatabaseSystem());
		retrieval.put("gen_ai.retrieval.top_k", (long) search.getTopK());
		retrieval.put("gen_ai.data_source.id", context.getCollectionName());
		retrieval.input(search.getQuery());
		return retrieval;
	}

	@Override
	void read() {
		List<Document> found = this.context.getQueryResponse();
		if (found != null && this.boundary instanceof RetrievalBoundary retrieval) {
			retrieval.count(found.size());
			found.forEach((document) -> retrieval.reference(document.getId(), document.getScore()));
		}
	}

}
