package io.praval.internal.langchain4j;

import java.util.concurrent.CompletableFuture;

import dev.langchain4j.rag.AugmentationRequest;
import dev.langchain4j.rag.AugmentationResult;
import dev.langchain4j.rag.RetrievalAugmentor;
import io.praval.Operation;
import io.praval.internal.boundary.Boundary;

/** Traces an AI service's search as one retrieval, however many retrievers take part. */
record TracedAugmentor(RetrievalAugmentor augmentor, String name) implements RetrievalAugmentor {

	@Override
	public AugmentationResult augment(AugmentationRequest request) {
		return trace(request, () -> this.augmentor.augment(request));
	}

	@Override
	public CompletableFuture<AugmentationResult> augmentAsync(AugmentationRequest request) {
		return trace(request, () -> this.augmentor.augmentAsync(request));
	}

	private <T> T trace(AugmentationRequest request, Operation.Work<T, RuntimeException> search) {
		Turn turn = Turn.current();
		if (turn == null) {
			return search.call();
		}
		Boundary retrieval = Retrievals.describe(turn.holder(), this.name, request);
		turn.awaits(retrieval);
		return retrieval.call(search);
	}

}
