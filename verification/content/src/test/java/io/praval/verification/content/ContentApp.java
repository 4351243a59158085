package io.praval.verification.content;

import java.util.List;

import io.praval.ContentRedactor;
import io.praval.Praval;
import io.praval.PravalAgent;
import io.praval.PravalRetrieval;
import io.praval.PravalTool;
import reactor.core.publisher.Flux;

import org.springframework.boot.autoconfigure.AutoConfigurationPackage;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** A support desk through which a question passes as every kind of content. */
@Configuration(proxyBeanMethods = false)
@AutoConfigurationPackage
@Import({ ContentApp.Chat.class, ContentApp.Support.class, ContentApp.Tools.class })
class ContentApp {

	/** It takes the Praval bean, as a redactor that calls a traced service would. */
	@Bean
	ContentRedactor projectNames(Praval praval) {
		return text -> {
			if (text.contains("poison")) {
				throw new IllegalStateException(text);
			}
			return text.replace("Bluebird", "[PROJECT]");
		};
	}

	@RestController
	static class Chat {

		private final Support support;

		Chat(Support support) {
			this.support = support;
		}

		@PostMapping("/chat")
		String chat(@RequestBody String question) {
			return this.support.answer("chat-1", question);
		}

	}

	static class Support {

		private final Tools tools;

		private final Praval praval;

		Support(Tools tools, Praval praval) {
			this.tools = tools;
			this.praval = praval;
		}

		@PravalAgent(value = "support", conversationId = "#conversationId")
		public String answer(String conversationId, String question) {
			this.tools.search(question);
			this.tools.echo(question);
			try {
				this.tools.refuse(question);
			}
			catch (IllegalStateException ex) {
				this.praval.step("apologise").input(question).call(() -> question);
			}
			return this.praval.provider("scripted", "model").input(question).call(() -> "Re: " + question);
		}

		@PravalAgent("streamer")
		public Flux<String> stream(String question, Flux<String> chunks) {
			return chunks;
		}

	}

	static class Tools {

		@PravalRetrieval
		public List<String> search(String query) {
			return List.of(query);
		}

		@PravalTool
		public String echo(String text) {
			return text;
		}

		@PravalTool
		public void refuse(String text) {
			throw new IllegalStateException("Cannot do " + text);
		}

		@PravalTool
		public Object take(Object value, String note) {
			return value;
		}

	}

}
