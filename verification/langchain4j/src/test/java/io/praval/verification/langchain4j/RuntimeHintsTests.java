package io.praval.verification.langchain4j;

import java.lang.reflect.Constructor;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.model.anthropic.AnthropicTokenUsage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.langchain4j.model.openai.OpenAiTokenUsage;
import dev.langchain4j.rag.content.retriever.ContentRetriever;
import dev.langchain4j.service.AiServiceContext;
import io.praval.Praval;
import io.praval.autoconfigure.PravalLangChain4jAutoConfiguration;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import org.springframework.aot.generate.DefaultGenerationContext;
import org.springframework.aot.generate.GenerationContext;
import org.springframework.aot.generate.InMemoryGeneratedFiles;
import org.springframework.aot.hint.RuntimeHints;
import org.springframework.aot.hint.predicate.RuntimeHintsPredicates;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.aot.ApplicationContextAotGenerator;
import org.springframework.javapoet.ClassName;
import org.springframework.test.util.AopTestUtils;
import org.springframework.test.util.ReflectionTestUtils;

import static org.assertj.core.api.Assertions.assertThat;

/** What Spring AOT learns from the adapter, held against what the adapter really does. */
class RuntimeHintsTests {

	@RegisterExtension
	static final Rig rig = new Rig(Declared.class);

	private static RuntimeHints hints;

	@BeforeAll
	static void processAheadOfTime() throws ReflectiveOperationException {
		AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext();
		context.register(PravalLangChain4jAutoConfiguration.class, Declared.class);
		// The type of the name generator differs between Spring 6 and 7.1.
		Constructor<?> constructor = Stream.of(DefaultGenerationContext.class.getConstructors())
			.filter((candidate) -> candidate.getParameterCount() == 2)
			.findFirst()
			.orElseThrow();
		GenerationContext generation = (GenerationContext) constructor
			.newInstance(constructor.getParameterTypes()[0].getConstructor(ClassName.class)
				.newInstance(ClassName.get(Declared.class)), new InMemoryGeneratedFiles());
		new ApplicationContextAotGenerator().processAheadOfTime(context, generation);
		hints = generation.getRuntimeHints();
	}

	@ParameterizedTest
	@CsvSource({ "model.openai.OpenAiChatModel, client", "model.openai.internal.DefaultOpenAiClient, httpClient",
			"model.anthropic.internal.client.DefaultAnthropicClient, httpClient",
			"rag.content.retriever.EmbeddingStoreContentRetriever, embeddingModel",
			"service.AiServiceTokenStream, invocationContext", "service.spring.AiServiceFactory, tools",
			"guardrail.GuardrailRequestParams, chatMemory", "service.tool.DefaultToolExecutor, methodToInvoke" })
	@SuppressWarnings("removal")
	void coverPrivateFields(String type, String field) throws ClassNotFoundException {
		assertThat(RuntimeHintsPredicates.reflection().onField(Class.forName("dev.langchain4j." + type), field))
			.accepts(hints);
	}

	@Test
	@SuppressWarnings("removal")
	void coverTheVersionCheckAndEachProvidersTokenCounts() {
		assertThat(List.of("service/AiServices", "internal/CurrentInvocation", "spi/services/AiServiceContextFactory"))
			.allSatisfy((type) -> assertThat(
					RuntimeHintsPredicates.resource().forResource("dev/langchain4j/" + type + ".class"))
				.accepts(hints));
		assertThat(RuntimeHintsPredicates.reflection()
			.onMethod(AnthropicTokenUsage.class, "cacheReadInputTokens")
			.invoke()).accepts(hints);
		assertThat(RuntimeHintsPredicates.reflection()
			.onMethod(OpenAiTokenUsage.InputTokensDetails.class, "cachedTokens")
			.invoke()).accepts(hints);
	}

	@Test
	void coverTheInterfaceProxiesThatAreMade() {
		Object client = ReflectionTestUtils.getField(
				Objects.requireNonNull(ReflectionTestUtils
					.getField((Object) AopTestUtils.getTargetObject(rig.app.bean(ChatModel.class)), "client")),
				"httpClient");
		Object retriever = rig.app.bean(Praval.class).proxy((ContentRetriever) (query) -> List.of());
		AiServiceContext service = AiServiceContext.create(Assistant.class);
		service.initChatMemories(MessageWindowChatMemory.withMaxMessages(1));

		assertThat(List.of(client, retriever, service.guardrailService())).allSatisfy(
				(proxy) -> assertThat(RuntimeHintsPredicates.proxies().forInterfaces(proxy.getClass().getInterfaces()))
					.accepts(hints));
	}

	@Test
	void beansProxyClassIsMadeAheadOfTime() {
		Class<?> atRunTime = rig.app.bean(ChatModel.class).getClass();

		assertThat(hints.reflection().typeHints().map((hint) -> hint.getType().getName()))
			.contains(atRunTime.getName());
		assertThat(atRunTime).hasSuperclass(OpenAiChatModel.class);
	}

	@Configuration(proxyBeanMethods = false)
	static class Declared {

		@Bean
		OpenAiChatModel model() {
			return (OpenAiChatModel) Provider.OPENAI.chat(rig.server);
		}

	}

}
