package io.praval.verification.langchain4j;

import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;

import dev.langchain4j.agent.tool.P;
import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.agent.tool.ToolSpecifications;
import dev.langchain4j.service.tool.DefaultToolExecutor;
import dev.langchain4j.service.tool.ToolExecutor;
import io.praval.PravalAgent;
import io.praval.PravalStep;
import io.praval.PravalTool;
import io.praval.execution.ExecutionObservation.FactStatus;
import io.praval.verification.model.Reply;
import io.praval.verification.model.ToolCall;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

import org.springframework.aop.framework.ProxyFactory;
import org.springframework.aop.support.AopUtils;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

/** Tools on beans that our annotations have put behind a proxy. */
class ToolDiscoveryTests {

	@RegisterExtension
	static final Rig classProxies = new Rig(Annotated.class, WithPrivateTool.class);

	@RegisterExtension
	static final Rig interfaceProxies = new Rig(Annotated.class).with("spring.aop.proxy-target-class=false");

	@Test
	void toolsAndSchemasAreUnchangedAndEachCallIsOneSpan() {
		assertSameToolsAsWithoutProxy(classProxies, new Annotated());
	}

	@Test
	void interfaceProxyLosesNoTools() {
		assertSameToolsAsWithoutProxy(interfaceProxies, new Annotated());
	}

	@Test
	void privateToolRunsOnTheBeanAndTheOthersThroughItsProxy() {
		Rig rig = classProxies;
		rig.server.reply(
				Reply.toolCalls(new ToolCall("call_1", "opening", "{}"), new ToolCall("call_2", "closing", "{}")),
				Reply.text("Done"));

		Style.BLOCKING.ask(rig.desk(),
				Provider.OPENAI.assistant(rig.server).tools(rig.app.bean(WithPrivateTool.class)).build(), "When?");

		assertThat(rig.assertWholeRun().toolCalls()).extracting("status").containsExactly(FactStatus.OK, FactStatus.OK);
		assertThat(rig.server.requests().get(1).body()).contains("nine", "five");
		assertThat(rig.spans("look-up-hours")).hasSize(1);
	}

	@Test
	void applicationsOwnProxyGainsNoTools() {
		ProxyFactory guarded = new ProxyFactory(new HalfOpen());
		guarded.addAdvice((MethodInterceptor) MethodInvocation::proceed);
		Rig rig = classProxies;
		rig.server.reply(Reply.text("None"));

		Style.BLOCKING.ask(rig.desk(), Provider.OPENAI.assistant(rig.server).tools(guarded.getProxy()).build(), "Hi");

		assertThat(rig.server.requests().get(0).json().get("tools").findValuesAsText("name")).containsExactly("peek");
	}

	@Test
	void executorThatKeepsTheExceptionStillFailsTheSpan() throws Exception {
		Rig rig = classProxies;
		Method refund = OrderTools.class.getDeclaredMethod("refund", String.class);
		Map<ToolSpecification, ToolExecutor> tools = Map.of(ToolSpecifications.toolSpecificationFrom(refund),
				new DefaultToolExecutor(new OrderTools(), refund));
		rig.server.reply(Reply.toolCall("call_1", "refund", "{\"id\":\"7\"}"), Reply.text("Sorry"));

		Style.BLOCKING.ask(rig.desk(), Provider.OPENAI.assistant(rig.server).tools(tools).build(), "Refund it");

		assertThat(rig.assertWholeRun().toolCalls()).extracting("errorType").containsExactly("tool_error");
	}

	private static void assertSameToolsAsWithoutProxy(Rig rig, Object plain) {
		Object bean = rig.app.bean(Catalogue.class);
		assertThat(AopUtils.isAopProxy(bean)).isTrue();
		rig.server.reply(Reply.text("None"));
		Provider.OPENAI.assistant(rig.server).tools(plain).build().answer("Price?");
		var expected = rig.server.requests().get(0).json().get("tools");
		rig.reset();
		rig.server.reply(Reply.toolCalls(new ToolCall("call_1", "price_of", "{\"item\":\"tea\"}"),
				new ToolCall("call_2", "stock", "{\"item\":\"tea\"}")), Reply.text("Done"));

		Style.BLOCKING.ask(rig.desk(), Provider.OPENAI.assistant(rig.server).tools(bean).build(), "Price?");

		assertThat(rig.assertWholeRun().toolCalls()).extracting("toolCallId", "name", "status")
			.containsExactly(tuple("call_1", "price_of", FactStatus.OK), tuple("call_2", "stock", FactStatus.OK));
		assertThat(rig.spans("tool.invoke")).hasSize(2);
		assertThat(rig.server.requests().get(0).json().get("tools")).hasSize(2)
			.containsExactlyInAnyOrderElementsOf(expected);
	}

	public interface Catalogue {

		int price(String item);

		String browse();

	}

	static class Annotated implements Catalogue {

		private final Map<String, Integer> prices = Map.of("tea", 3);

		@Override
		@PravalTool
		@Tool(name = "price_of", value = "Gives a price")
		public int price(@P("The item's name") String item) {
			return this.prices.get(item);
		}

		@Tool
		boolean stock(String item) {
			return this.prices.containsKey(item);
		}

		@Override
		@PravalAgent
		public String browse() {
			return "tea";
		}

	}

	public interface Window {

		@Tool
		String peek();

	}

	static class HalfOpen implements Window {

		@Override
		public String peek() {
			return "tea";
		}

		@Tool
		public String wipe() {
			return "gone";
		}

	}

	static class WithPrivateTool {

		private final List<String> hours = List.of("nine", "five");

		@Tool
		private String opening() {
			return this.hours.get(0);
		}

		@Tool
		@PravalStep("look-up-hours")
		public String closing() {
			return this.hours.get(1);
		}

	}

}
