package io.praval.verification.langchain4j.starter;

import java.util.List;

import dev.langchain4j.agent.tool.ReturnBehavior;
import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.memory.chat.ChatMemoryProvider;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.service.MemoryId;
import dev.langchain4j.service.Result;
import dev.langchain4j.service.SystemMessage;
import dev.langchain4j.service.TokenStream;
import dev.langchain4j.service.UserMessage;
import dev.langchain4j.service.spring.AiService;
import io.praval.PravalAgent;
import io.praval.PravalTool;

import org.springframework.boot.autoconfigure.AutoConfigurationPackage;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/**
 * An application on LangChain4j's starter, which scans this package and wires the models,
 * memory, retriever and tools into each service.
 */
@Configuration(proxyBeanMethods = false)
@AutoConfigurationPackage
@Import({ Shop.Orders.class, Shop.Counter.class })
public class Shop {

	@Bean
	ChatMemoryProvider memories() {
		return (chat) -> MessageWindowChatMemory.withMaxMessages(20);
	}

	@AiService
	@PravalAgent("support")
	public interface Support {

		@SystemMessage("Be brief.")
		String answer(@MemoryId String chat, @UserMessage String question);

		TokenStream stream(@MemoryId String chat, @UserMessage String question);

	}

	@AiService
	public interface Sales {

		@PravalAgent("sales")
		Result<String> offer(@MemoryId String chat, @UserMessage String question);

		String unmarked(@MemoryId String chat, @UserMessage String question);

	}

	/** Has nothing of ours, and so no proxy. */
	public static class Orders {

		@Tool
		public String findOrder(String id) {
			return "order " + id + " has shipped";
		}

	}

	/** Behind a proxy because of our annotation alone. */
	public static class Counter implements Till {

		private final List<String> hours = List.of("nine");

		@Override
		@Tool
		@PravalTool
		public String refund(String id) {
			throw new IllegalStateException("no refund for " + id);
		}

		@Tool(returnBehavior = ReturnBehavior.IMMEDIATE)
		public String handOver() {
			return "a colleague will call";
		}

		@Tool
		private String opening() {
			return this.hours.get(0);
		}

	}

	public interface Till {

		String refund(String id);

	}

}
