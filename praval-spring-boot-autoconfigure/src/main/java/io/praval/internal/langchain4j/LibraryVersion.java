package io.praval.internal.langchain4j;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

import org.jspecify.annotations.Nullable;

/**
 * Whether the LangChain4j on the class path has what the adapter calls and overrides. It
 * names no library type, so that it loads beside any version.
 */
public final class LibraryVersion {

	private static final String AI_SERVICES = "service.AiServices";

	/** Each is a class, and then members of it. */
	private static final List<String> FOR_MODELS = List.of("internal.CurrentInvocation invocationId",
			"internal.ExceptionMapper mapException", "model.chat.ChatModel doChatAsync",
			"model.chat.response.StreamingChatResponseHandler onUnmappedRawEvent",
			"model.chat.response.CompleteResponse chatResponse", "model.embedding.EmbeddingModel embedAsync",
			"memory.ChatMemory messagesAsync", "observability.api.listener.AiServiceCancelledListener getEventClass");

	private static final List<String> FOR_SERVICES = List.of(
			"service.AiServiceContext eventListenerRegistrar toolService chatMemoryService guardrailService",
			"guardrail.GuardrailRequestParams chatMemory", "service.AiServiceTokenStream invocationContext",
			"service.memory.ChatMemoryService getOrCreateInvocationChatMemory",
			"service.tool.ToolService prepareNextChatRequest createContext applyToolHallucinationStrategy toolExecutors",
			"service.tool.ToolServiceContext toBuilder", "service.tool.ToolExecutor executeAsync",
			"service.AiServiceStreamingEvent$PartialResponseEvent partialResponse");

	private static final List<String> FOR_TOOLS = List.of("spi.services.AiServiceContextFactory create",
			"service.AiServiceContext toolService", "service.tool.ToolService tools toolExecutors",
			"service.tool.DefaultToolExecutor object methodToInvoke");

	/** An application that only calls models need not have that module. */
	private static final boolean HAS_SERVICES = LibraryVersion.class.getClassLoader()
		.getResource(LibraryTypes.fileOf(AI_SERVICES)) != null;

	private static final @Nullable String MISSING = firstMissing(
			HAS_SERVICES ? Stream.concat(FOR_MODELS.stream(), FOR_SERVICES.stream()).toList() : FOR_MODELS);

	private LibraryVersion() {
	}

	/**
	 * The first member that this version lacks, or null if the adapter can work with it.
	 */
	public static @Nullable String missing() {
		return MISSING;
	}

	/** Whether the module with AI services is there. */
	public static boolean hasServices() {
		return HAS_SERVICES;
	}

	/** Whether it can use a {@link ProxyAwareToolService}, as many older versions can. */
	static boolean hasToolHook() {
		return firstMissing(FOR_TOOLS) == null;
	}

	/** The classes that are looked for, named from {@link LibraryTypes#ROOT} on. */
	static Stream<String> inspectedTypes() {
		return Stream.of(List.of(AI_SERVICES), FOR_MODELS, FOR_SERVICES, FOR_TOOLS)
			.flatMap(List::stream)
			.map((need) -> need.split(" ", 2)[0]);
	}

	private static @Nullable String firstMissing(List<String> needs) {
		for (String need : needs) {
			String[] names = need.split(" ", -1);
			Set<String> members = LibraryTypes.membersOf(names[0]);
			for (int i = 1; i < names.length; i++) {
				if (!members.contains(names[i])) {
					return LibraryTypes.ROOT + names[0] + "#" + names[i];
				}
			}
		}
		return null;
	}

}
