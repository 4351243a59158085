package io.praval.internal.api;

import java.util.Collection;

import io.praval.DataOperation;
import io.praval.internal.boundary.CountingBoundary;
import io.praval.internal.boundary.RetrievalBoundary;
import org.jspecify.annotations.Nullable;

/** A retrieval, or an operation on memory or storage, through the API. */
final class DefaultDataOperation extends AbstractOperation<DataOperation, CountingBoundary> implements DataOperation {

	DefaultDataOperation(@Nullable CountingBoundary boundary) {
		super(boundary);
	}

	@Override
	DefaultDataOperation with(CountingBoundary other) {
		return new DefaultDataOperation(other);
	}

	@Override
	public DataOperation count(long count) {
		return tell((boundary) -> boundary.count(count));
	}

	@Override
	public DataOperation reference(String id, @Nullable Double score) {
		return tell((boundary) -> {
			if (boundary instanceof RetrievalBoundary retrieval) {
				retrieval.reference(id, score);
			}
		});
	}

	@Override
	public DataOperation references(Collection<String> ids) {
		return tell((boundary) -> {
			if (boundary instanceof RetrievalBoundary retrieval) {
				ids.forEach((id) -> retrieval.reference(id, null));
			}
		});
	}

}
