package io.praval.verification.fit;

import java.util.List;

import io.praval.PravalAgent;
import io.praval.PravalTool;
import io.praval.verification.TestApp;
import io.praval.verification.WireSpan;
import org.junit.jupiter.api.Test;

import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;

import static org.assertj.core.api.Assertions.assertThat;

/** A child context that is auto-configured too shares its parent's runs. */
class ChildContextTests {

	@Test
	void anAgentInTheChildAndAToolInTheParentGiveOneTraceAndOneRecord() {
		try (TestApp parent = TestApp.start(List.of(Tools.class));
				ConfigurableApplicationContext child = new SpringApplicationBuilder(Child.class, Agent.class)
					.parent(parent.context())
					.web(WebApplicationType.NONE)
					.properties("spring.main.banner-mode=off", "logging.level.root=warn")
					.run()) {
			assertThat(child.getBean(Agent.class).answer(parent.bean(Tools.class))).isEqualTo("shipped");
			List<WireSpan> spans = parent.spans();
			assertThat(spans).extracting(WireSpan::name).containsExactly("praval.agent.invoke", "tool.invoke");
			assertThat(spans.get(1).parentId()).isEqualTo(spans.get(0).spanId());
			assertThat(parent.records()).singleElement()
				.satisfies((record) -> assertThat(record.toolCalls()).hasSize(1));
		}
	}

	@EnableAutoConfiguration
	static class Child {

	}

	static class Agent {

		@PravalAgent("support")
		public String answer(Tools tools) {
			return tools.lookup();
		}

	}

	static class Tools {

		@PravalTool
		public String lookup() {
			return "shipped";
		}

	}

}
