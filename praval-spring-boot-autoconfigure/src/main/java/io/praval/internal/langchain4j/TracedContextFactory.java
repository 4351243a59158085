package io.praval.internal.langchain4j;

import java.util.List;
import java.util.ServiceLoader;
import java.util.ServiceLoader.Provider;

import dev.langchain4j.service.AiServiceContext;
import dev.langchain4j.spi.services.AiServiceContextFactory;
import org.jspecify.annotations.Nullable;

/**
 * Found by LangChain4j's service loader and asked for the context of every AI service,
 * which is how one built by hand, anywhere, is traced.
 */
public final class TracedContextFactory implements AiServiceContextFactory {

	private static final List<Provider<AiServiceContextFactory>> FOUND = ServiceLoader
		.load(AiServiceContextFactory.class)
		.stream()
		.toList();

	/**
	 * Another factory on the class path. LangChain4j uses only one, and this is the one
	 * that the application would have without us.
	 */
	private static final @Nullable AiServiceContextFactory RIVAL = FOUND.stream()
		.filter((provider) -> provider.type() != TracedContextFactory.class)
		.findFirst()
		.map(Provider::get)
		.orElse(null);

	/** Whether new AI services are given our context. */
	public static boolean isInUse() {
		return RIVAL == null && !FOUND.isEmpty();
	}

	@Override
	public AiServiceContext create(Class<?> service) {
		if (RIVAL != null) {
			return RIVAL.create(service);
		}
		return (LibraryVersion.missing() == null) ? TracedServiceContext.of(service) : Plain.of(service);
	}

	private static final class Plain extends AiServiceContext {

		private static final boolean HAS_TOOL_HOOK = LibraryVersion.hasToolHook();

		private Plain(Class<?> service) {
			super(service);
			if (HAS_TOOL_HOOK) {
				this.toolService = ProxyAwareToolService.create();
			}
		}

		static AiServiceContext of(Class<?> service) {
			return new Plain(service);
		}

	}

}
