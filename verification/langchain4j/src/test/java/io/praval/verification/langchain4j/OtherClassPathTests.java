package io.praval.verification.langchain4j;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.langchain4j.service.AiServiceContext;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.spi.services.AiServiceContextFactory;
import io.praval.Praval;
import io.praval.execution.ExecutionObservation;
import io.praval.verification.TestApp;
import io.praval.verification.langchain4j.starter.Shop;
import io.praval.verification.model.Reply;
import io.praval.verification.model.ScriptedModel;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import org.springframework.context.annotation.Bean;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

/** Applications in JVMs of their own, with other LangChain4j jars than this suite's. */
class OtherClassPathTests {

	@TempDir
	Path directory;

	@Test
	void olderVersionTurnsTheAdapterOffWithOneLineAndKeepsTheAnnotations() throws Exception {
		String output = run(WithStarter.class, "langchain4j-(?!spring).*", Path.of("target/older-jars/*").toString());

		assertThat(output).containsOnlyOnce("Praval does not trace LangChain4j")
			.contains("answer=Hello agent=support modelCalls=0 tools=[refund]");
	}

	@Test
	void modelsAreTracedWithoutTheModuleOfAiServices() throws Exception {
		String output = run(WithModel.class, "langchain4j-(1|spring).*", "");

		assertThat(output).doesNotContain("Praval does not trace", "Exception").contains("answer=Hello modelCalls=1");
	}

	@Test
	void applicationsOwnContextFactoryIsUsedThoughOursComesFirst() throws Exception {
		Path services = Files.createDirectories(this.directory.resolve("META-INF/services"));
		Files.writeString(services.resolve(AiServiceContextFactory.class.getName()), OwnFactory.class.getName());

		String output = run(WithService.class, "langchain4j-spring.*", this.directory.toString());

		assertThat(output).containsOnlyOnce("Praval does not trace LangChain4j's AI services")
			.contains("context for Greeter", "answer=Hello modelCalls=1");
	}

	private String run(Class<?> main, String droppedJars, String added) throws Exception {
		String classPath = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
			.filter((entry) -> !Path.of(entry).getFileName().toString().matches(droppedJars))
			.collect(Collectors.joining(File.pathSeparator, "", File.pathSeparator + added));
		Path output = this.directory.resolve("output");
		Process process = new ProcessBuilder(Path.of(System.getProperty("java.home"), "bin", "java").toString(),
				"-XX:TieredStopAtLevel=1", "-cp", classPath, main.getName())
			.redirectErrorStream(true)
			.redirectOutput(output.toFile())
			.start();
		try {
			assertThat(process.waitFor(2, TimeUnit.MINUTES)).isTrue();
		}
		finally {
			process.destroyForcibly();
		}
		return Files.readString(output);
	}

	static class WithModel {

		private static final ScriptedModel server = new ScriptedModel().reply(Reply.text("Hello"));

		public static void main(String[] arguments) {
			ask((model) -> model.chat("Hi"));
		}

		static void ask(Function<ChatModel, String> agent) {
			try (server; TestApp app = TestApp.start(List.of(WithModel.class))) {
				String answer = app.bean(Praval.class).agent("desk").call(() -> agent.apply(app.bean(ChatModel.class)));
				System.out.println("answer=" + answer + " modelCalls=" + app.awaitRecords(1).get(0).modelCalls());
			}
		}

		@Bean
		static ChatModel model() {
			return OpenAiChatModel.builder().baseUrl(server.url()).apiKey("test").modelName("scripted").build();
		}

	}

	static class WithStarter {

		public static void main(String[] arguments) {
			try (ScriptedModel server = WithModel.server;
					TestApp app = TestApp.start(List.of(WithModel.class, Shop.class))) {
				server.reset();
				server.reply(Reply.toolCall("call_1", "refund", "{\"id\":\"7\"}"), Reply.text("Hello"));
				String answer = app.bean(Shop.Support.class).answer("chat", "Hi");
				ExecutionObservation run = app.awaitRecords(1).get(0);
				System.out.println("answer=%s agent=%s modelCalls=%d tools=%s".formatted(answer, run.agentName(),
						run.modelCalls(), run.toolCalls().stream().map((call) -> call.name()).toList()));
			}
		}

	}

	public static class OwnFactory implements AiServiceContextFactory {

		@Override
		public AiServiceContext create(Class<?> service) {
			System.out.println("context for " + service.getSimpleName());
			return new AiServiceContext(service) {
			};
		}

	}

	static class WithService {

		public static void main(String[] arguments) {
			WithModel.ask((model) -> AiServices.create(Greeter.class, model).greet("Hi"));
		}

		interface Greeter {

			String greet(String question);

		}

	}

}
