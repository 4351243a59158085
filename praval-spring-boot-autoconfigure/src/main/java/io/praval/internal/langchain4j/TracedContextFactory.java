package io.praval.internal.langchain4j;

import java.util.ServiceLoader;

import dev.langchain4j.service.AiServiceContext;
import dev.langchain4j.spi.services.AiServiceContextFactory;
import org.jspecify.annotations.Nullable;

/**
 * Found by LangChain4j's service loader and asked for the context of every AI service,
 * which is how one built by hand, anywhere, is traced.
 */
public final class TracedContextFactory implements AiServiceContextFactory {

	/**
	 * Another factory on the class path. LangChain4j uses only one, and this is the one
	 * that the application would have without us.
	 */
	private static final @Nullable AiServiceContextFactory RIVAL = ServiceLoader.load(AiServiceContextFactory.class)
		.stream()
		.filter((provider) -> provider.type() != TracedContextFactory.class)
		.findFirst()
		.map(ServiceLoader.Provider::get)
		.orElse(null);

	/** Whether new AI services are given our context. */
	public static boolean isInUse() {
		return RIVAL == null && AiServiceContext.create(Runnable.class) instanceof Traced;
	}

	@Override
	public AiServiceContext create(Class<?> service) {
		if (RIVAL != null) {
			return RIVAL.create(service);
		}
		return (LibraryVersion.missing() == null) ? TracedServiceContext.of(service) : new Plain(service);
	}

	private static final class Plain extends AiServiceContext {

		Plain(Class<?> service) {
			super(service);
		}

	}

}
