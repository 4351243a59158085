package io.praval.verification.langchain4j;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.agent.tool.ToolSpecifications;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.langchain4j.service.AiServiceContext;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.Result;
import dev.langchain4j.service.tool.ToolExecution;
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

/** Applications in JVMs of their own, with other LangChain4j jars than this suite's. */
class OtherClassPathTests {

	@TempDir
	Path directory;

	@Test
	void olderVersionTurnsTheAdapterOffWithOneLineAndKeepsTheAnnotations() throws Exception {
		String output = runOnOlderVersion(WithStarter.class);

		assertThat(output).containsOnlyOnce("Praval does not trace LangChain4j")
			.contains("answer=Hello agent=support modelCalls=0 tools=[refund]");
	}

	@Test
	void olderVersionFindsTheToolsOfAnAnnotatedBeanAndTheyAreTraced() throws Exception {
		String output = runOnOlderVersion(WithTools.class);

		assertThat(output).containsOnlyOnce("would find no @Tool")
			.contains("described=[handOver, opening, refund]", "bean: [nine, no refund for 7] tools=[refund]",
					"proxy: [nine, no refund for 7] tools=[refund]");
	}

	@Test
	void modelsAreTracedWithoutTheModuleOfAiServices() throws Exception {
		String output = run(WithModel.class, "langchain4j-(1|spring).*", "");

		assertThat(output).doesNotContain("Praval does not trace", "Exception").contains("answer=Hello modelCalls=1");
	}

	@Test
	void applicationThatDoesNotUseTheLibraryLoadsAlmostNoneOfIt() throws Exception {
		String output = run(Unused.class, "langchain4j-spring.*", "", "-Xlog:class+load");

		assertThat(output).contains("adapter=true");
		// Five are annotations that Boot meets as it scans these tests.
		assertThat(output.lines().filter((line) -> line.contains("] dev.langchain4j."))).hasSizeBetween(1, 10);
	}

	@Test
	void applicationsOwnContextFactoryIsUsedThoughOursComesFirst() throws Exception {
		Path services = Files.createDirectories(this.directory.resolve("META-INF/services"));
		Files.writeString(services.resolve(AiServiceContextFactory.class.getName()), OwnFactory.class.getName());

		String output = run(WithService.class, "langchain4j-spring.*", this.directory.toString());

		assertThat(output).containsOnlyOnce("Praval does not trace LangChain4j's AI services")
			.contains("context for Greeter", "answer=Hello modelCalls=1");
	}

	private String runOnOlderVersion(Class<?> main) throws Exception {
		return run(main, "langchain4j-(?!spring).*", Path.of("target/older-jars/*").toString());
	}

	private String run(Class<?> main, String droppedJars, String added, String... options) throws Exception {
		String classPath = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
			.filter((entry) -> !Path.of(entry).getFileName().toString().matches(droppedJars))
			.collect(Collectors.joining(File.pathSeparator, "", File.pathSeparator + added));
		Path output = this.directory.resolve("output");
		List<String> command = new ArrayList<>(
				List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-XX:TieredStopAtLevel=1",
						"-cp", classPath, main.getName()));
		command.addAll(1, List.of(options));
		Process process = new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(output.toFile()).start();
		try {
			assertThat(process.waitFor(2, TimeUnit.MINUTES)).isTrue();
		}
		finally {
			process.destroyForcibly();
		}
		return Files.readString(output);
	}

	static class Unused {

		public static void main(String[] arguments) {
			try (TestApp app = TestApp.start(List.of())) {
				System.out.println("adapter=" + app.context().containsBean("pravalLangChain4jAdapter"));
			}
		}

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

	static class WithTools {

		public static void main(String[] arguments) {
			try (ScriptedModel server = WithModel.server;
					TestApp app = TestApp.start(List.of(WithModel.class, Shop.Counter.class), Rig.NO_STARTER)) {
				Object bean = app.bean(Shop.Counter.class);
				System.out.println("described=" + ToolSpecifications.toolSpecificationsFrom(bean)
					.stream()
					.map(ToolSpecification::name)
					.sorted()
					.toList());
				System.out.println("bean: " + use(bean, server, app));
				System.out.println("proxy: " + use(app.bean(Praval.class).proxy(new Shop.Counter()), server, app));
			}
		}

		private static String use(Object tools, ScriptedModel server, TestApp app) {
			app.reset();
			server.reset();
			server.reply(Reply.toolCall("call_1", "opening", "{}"),
					Reply.toolCall("call_2", "refund", "{\"id\":\"7\"}"), Reply.text("Sorry"));
			Clerk clerk = AiServices.builder(Clerk.class).chatModel(app.bean(ChatModel.class)).tools(tools).build();
			Result<String> result = app.bean(Praval.class).agent("desk").call(() -> clerk.help("Hi"));
			return result.toolExecutions().stream().map(ToolExecution::result).toList() + " tools="
					+ app.awaitRecords(1).get(0).toolCalls().stream().map((call) -> call.name()).toList();
		}

		interface Clerk {

			Result<String> help(String question);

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
