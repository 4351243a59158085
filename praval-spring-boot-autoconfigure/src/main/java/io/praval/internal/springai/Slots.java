package io.praval.internal.springai;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import io.micrometer.observation.ObservationRegistry;
import org.jspecify.annotations.Nullable;
import reactor.core.scheduler.Scheduler;

import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.tool.execution.ToolExecutionExceptionProcessor;
import org.springframework.aop.SpringProxy;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.util.ReflectionUtils;

/**
 * The fields of a class that hold Spring AI's objects, or that {@link Adoption} replaces.
 */
final class Slots {

	static final String LIBRARY = "org.springframework.ai.";

	static final String STORE = LIBRARY + "vectorstore.VectorStore";

	/** What is worth looking into, by name since most of them are optional. */
	private static final Set<String> PARTS = Stream
		.of("model.Model", "model.StreamingModel", "model.tool.ToolCallingManager", "chat.client.ChatClient",
				"chat.client.ChatClient$Builder", "chat.client.ChatClient$ChatClientRequestSpec",
				"vectorstore.VectorStoreRetriever", "vectorstore.VectorStore", "rag.retrieval.search.DocumentRetriever",
				"rag.preretrieval.query.transformation.QueryTransformer",
				"rag.preretrieval.query.expansion.QueryExpander")
		.map((name) -> LIBRARY + name)
		.collect(Collectors.toUnmodifiableSet());

	private static final String MEMORY_ADVISOR = LIBRARY
			+ "chat.client.advisor.vectorstore.VectorStoreChatMemoryAdvisor";

	private static final Set<Class<?>> REPLACED = Set.of(ObservationRegistry.class, ToolCallingManager.class,
			ToolExecutionExceptionProcessor.class, ChatMemory.class, Scheduler.class);

	private static final Set<String> REPLACED_BY_VERSION = Set.of("ToolExecutionEligibilityPredicate", "OpenAiApi",
			"OpenAIClientAsync", "AnthropicClient");

	private static final ClassValue<List<Slot>> BY_CLASS = new ClassValue<>() {
		@Override
		protected List<Slot> computeValue(Class<?> type) {
			return slotsOf(type);
		}
	};

	/** A failing {@code instanceof} of an interface is slow, and each request asks. */
	private static final ClassValue<Boolean> IS_PROXY = new ClassValue<>() {
		@Override
		protected Boolean computeValue(Class<?> type) {
			return SpringProxy.class.isAssignableFrom(type);
		}
	};

	private Slots() {
	}

	static boolean any(Object bean) {
		return !in(targetOf(bean).getClass()).isEmpty();
	}

	static List<Slot> in(Class<?> type) {
		return BY_CLASS.get(type);
	}

	/** A proxy's own fields are empty. */
	static Object targetOf(Object object) {
		Object target = IS_PROXY.get(object.getClass()) ? AopProxyUtils.getSingletonTarget(object) : null;
		return (target != null) ? targetOf(target) : object;
	}

	private static List<Slot> slotsOf(Class<?> type) {
		List<Slot> found = new ArrayList<>();
		try {
			ReflectionUtils.doWithFields(type, (field) -> {
				boolean replaceable = isReplaceable(field);
				boolean holdsParts = isPart(field.getType()) || holdsParts(field);
				if ((replaceable || holdsParts) && field.trySetAccessible()) {
					found.add(new Slot(field, replaceable, holdsParts));
				}
			}, (field) -> !Modifier.isStatic(field.getModifiers()));
		}
		catch (IllegalStateException | TypeNotPresentException | LinkageError ex) {
			// A field of some bean has a type that is not on the class path.
			return List.of();
		}
		return List.copyOf(found);
	}

	/**
	 * Only the fields of Spring AI's models, clients, stores, advisors and tool managers.
	 */
	private static boolean isReplaceable(Field field) {
		Class<?> owner = field.getDeclaringClass();
		String name = owner.getName();
		return isMemoryStore(field) || (name.startsWith(LIBRARY) && !owner.isRecord()
				&& (REPLACED.contains(field.getType()) || REPLACED_BY_VERSION.contains(field.getType().getSimpleName()))
				&& (isPart(owner) || name.endsWith("Advisor")));
	}

	private static boolean isMemoryStore(Field field) {
		return field.getDeclaringClass().getName().equals(MEMORY_ADVISOR) && field.getType().getName().equals(STORE);
	}

	private static boolean holdsParts(Field field) {
		return (Collection.class.isAssignableFrom(field.getType()) || Map.class.isAssignableFrom(field.getType()))
				&& field.getGenericType() instanceof ParameterizedType generic
				&& Stream.of(generic.getActualTypeArguments())
					.anyMatch((argument) -> argument instanceof Class<?> element && isPart(element));
	}

	private static boolean isPart(@Nullable Class<?> type) {
		return type != null && !type.getName().startsWith("java.") && (PARTS.contains(type.getName())
				|| isPart(type.getSuperclass()) || Stream.of(type.getInterfaces()).anyMatch(Slots::isPart));
	}

	record Slot(Field field, boolean replaceable, boolean holdsParts) {
	}

}
