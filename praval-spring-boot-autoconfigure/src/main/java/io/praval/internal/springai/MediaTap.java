package io.praval.internal.springai;

import io.micrometer.observation.Observation;
import io.praval.internal.boundary.Boundary;
import io.praval.internal.boundary.ProviderBoundary;
import io.praval.internal.telemetry.StackTraces;

import org.springframework.ai.chat.metadata.Usage;
import org.springframework.ai.embedding.EmbeddingRequest;
import org.springframework.ai.embedding.EmbeddingResponse;
import org.springframework.ai.model.ModelRequest;
import org.springframework.ai.model.observation.ModelObservationContext;

/** One call to an embedding, image, speech or transcription model. */
final class MediaTap extends BoundaryTap {

	private final SpringAiVersion version;

	private final ProviderBoundary provider;

	private final ModelObservationContext<?, ?> context;

	private MediaTap(SpringAiVersion version, ProviderBoundary provider, ModelObservationContext<?, ?> context,
			boolean blocking) {
		super(provider, blocking);
		this.version = version;
		this.provider = provider;
		this.context = context;
	}

	@Override
	void read() {
		Object response = this.context.getResponse();
		if (response instanceof EmbeddingResponse embeddings) {
			Usage usage = embeddings.getMetadata().getUsage();
			this.provider.responseModel(embeddings.getMetadata().getModel());
			this.provider.usage(Usages.isReported(usage) ? usage.getPromptTokens() : null, null);
		}
		else if (response != null) {
			this.version.reportMediaUsage(this.provider, response);
		}
	}

	@SuppressWarnings("rawtypes")
	static final class Starter extends Translator<ModelObservationContext> {

		private final SpringAiAdapter adapter;

		Starter(SpringAiAdapter adapter) {
			super(ModelObservationContext.class);
			this.adapter = adapter;
		}

		@Override
		Tap start(ModelObservationContext context, Boundary parent) {
			String model = (context.getRequest() instanceof ModelRequest<?> request)
					? Providers.modelIn(request.getOptions()) : null;
			ProviderBoundary provider;
			boolean blocking = true;
			if (context.getRequest() instanceof EmbeddingRequest request) {
				provider = parent.engine().embedding(Providers.name(context), model);
				provider.inputCount(request.getInstructions().size());
				reportUnobservedStore(context);
			}
			else {
				String operation = context.getOperationMetadata().operationType();
				provider = parent.engine().provider(Providers.name(context), model);
				provider.operation(operation.equals("text_to_speech") ? "speech" : operation);
				blocking = startsInObserve();
			}
			if (!blocking) {
				provider.streaming();
			}
			Attempts.watch(provider);
			BoundaryTap.start(provider, parent, blocking);
			return new MediaTap(this.adapter.version, provider, context, blocking);
		}

		private void reportUnobservedStore(Observation.Context context) {
			if (Parents.isNoop(context.getParentObservation()) && StackWalker.getInstance()
				.walk((frames) -> frames.limit(32)
					.anyMatch((frame) -> frame.getClassName().endsWith(".AbstractObservationVectorStore")))) {
				this.adapter.gaps.explain("unobserved_store", () -> "A vector store at " + StackTraces.callSite()
						+ " is not traced. Make it a bean, or use praval.proxy(store).");
			}
		}

	}

}
