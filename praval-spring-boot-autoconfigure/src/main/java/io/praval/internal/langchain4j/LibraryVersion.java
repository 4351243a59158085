package io.praval.internal.langchain4j;

import java.lang.reflect.Member;
import java.util.List;
import java.util.stream.Stream;

import org.jspecify.annotations.Nullable;

import org.springframework.util.ClassUtils;

/**
 * Whether the LangChain4j on the class path has what the adapter calls and overrides. It
 * names no library type, so that it loads beside any version.
 */
public final class LibraryVersion {

	private static final String ROOT = "dev.langchain4j.";

	static final String AI_SERVICES = ROOT + "service.AiServices";

	private static final List<String> MODEL_MEMBERS = List.of("internal.CurrentInvocation#invocationId",
			"internal.ExceptionMapper#mapException", "model.chat.ChatModel#doChatAsync",
			"model.chat.response.StreamingChatResponseHandler#onUnmappedRawEvent",
			"model.chat.response.CompleteResponse#chatResponse", "model.embedding.EmbeddingModel#embedAsync",
			"memory.ChatMemory#messagesAsync", "observability.api.listener.AiServiceCancelledListener#getEventClass");

	private static final List<String> SERVICE_MEMBERS = List.of("service.AiServiceContext#eventListenerRegistrar",
			"service.AiServiceContext#toolService", "service.AiServiceContext#chatMemoryService",
			"service.AiServiceTokenStream#invocationContext",
			"service.memory.ChatMemoryService#getOrCreateInvocationChatMemory",
			"service.tool.ToolService#prepareNextChatRequest", "service.tool.ToolService#createContext",
			"service.tool.ToolService#applyToolHallucinationStrategy", "service.tool.ToolServiceContext#toBuilder",
			"service.tool.ToolExecutor#executeAsync",
			"service.AiServiceStreamingEvent$PartialResponseEvent#partialResponse");

	private static final @Nullable String MISSING = firstMissing(LibraryVersion.class.getClassLoader());

	private LibraryVersion() {
	}

	/**
	 * The first member that this version lacks, or null if the adapter can work with it.
	 */
	public static @Nullable String missing() {
		return MISSING;
	}

	/** The classes that are looked into. */
	static Stream<String> inspectedTypes() {
		return Stream.concat(MODEL_MEMBERS.stream(), SERVICE_MEMBERS.stream())
			.map((member) -> ROOT + member.split("#", 2)[0]);
	}

	private static @Nullable String firstMissing(ClassLoader loader) {
		// An application that only calls models need not have the module with AI
		// services.
		boolean hasServices = ClassUtils.isPresent(AI_SERVICES, loader);
		return Stream.concat(MODEL_MEMBERS.stream(), hasServices ? SERVICE_MEMBERS.stream() : Stream.empty())
			.map((member) -> ROOT + member)
			.filter((member) -> !exists(member, loader))
			.findFirst()
			.orElse(null);
	}

	private static boolean exists(String member, ClassLoader loader) {
		String[] parts = member.split("#", 2);
		try {
			Class<?> type = Class.forName(parts[0], false, loader);
			return Stream.<Member>concat(Stream.of(type.getDeclaredMethods()), Stream.of(type.getDeclaredFields()))
				.anyMatch((declared) -> declared.getName().equals(parts[1]));
		}
		catch (ClassNotFoundException | LinkageError ex) {
			return false;
		}
	}

}
