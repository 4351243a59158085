package io.praval.verification.content;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.grack.nanojson.JsonParser;
import io.praval.Praval;
import io.praval.execution.ExecutionObservation;
import io.praval.execution.ExecutionObservation.ContentKind;
import io.praval.execution.ExecutionObservation.ContentReference;
import io.praval.execution.ExecutionObservation.Privacy;
import io.praval.execution.ExecutionObservation.PrivacyMode;
import io.praval.verification.TestApp;
import io.praval.verification.WireSpan;
import io.praval.verification.content.ContentApp.Support;
import io.praval.verification.content.ContentApp.Tools;
import io.praval.verification.content.Orders.Customer;
import io.praval.verification.content.Orders.Purchase;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import org.hibernate.Hibernate;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Flux;

import org.springframework.core.io.ByteArrayResource;
import org.springframework.core.io.InputStreamResource;
import org.springframework.core.io.Resource;
import org.springframework.web.client.RestClient;

import static org.assertj.core.api.Assertions.assertThat;

class ContentOnTests {

	private static TestApp app;

	@BeforeAll
	static void start() {
		app = TestApp.start(List.of(ContentApp.class), "spring.main.web-application-type=servlet",
				"praval.content.enabled=true", "praval.content.max-length=1000",
				"praval.content.redaction.patterns.member=M-\\d{6}",
				"spring.jackson.property-naming-strategy=SNAKE_CASE", "spring.jackson.serialization.indent-output=true",
				"spring.jpa.open-in-view=false");
	}

	@AfterAll
	static void stop() {
		app.close();
	}

	@BeforeEach
	void reset() {
		app.reset();
	}

	@Test
	void anAgentCalledFromAControllerHasItsGoalAndAnswer() {
		assertThat(RestClient.create()
			.post()
			.uri(app.baseUrl() + "/chat")
			.body("Where is order 41?")
			.retrieve()
			.body(String.class)).isEqualTo("Re: Where is order 41?");
		assertThat(app.span("praval.agent.invoke").attributes()).containsEntry("input.value", "Where is order 41?")
			.containsEntry("output.value", "Re: Where is order 41?")
			.containsEntry("gen_ai.input.messages",
					"[{\"role\":\"user\",\"parts\":[{\"type\":\"text\",\"content\":\"Where is order 41?\"}]}]")
			.containsEntry("gen_ai.output.messages",
					"[{\"role\":\"assistant\",\"finish_reason\":\"stop\",\"parts\":[{\"type\":\"text\",\"content\":\"Re: Where is order 41?\"}]}]");
		assertThat(app.awaitRecords(1).get(0).privacy())
			.isEqualTo(new Privacy(PrivacyMode.REDACTED, true, false, 3000));
	}

	@Test
	void everyKindOfContentIsRedactedWhileTheCallerGetsItWhole() {
		String question = "Bluebird, M-123456, 4111 1111 1111 1111";
		String redacted = "[PROJECT], [REDACTED], [REDACTED]";
		assertThat(app.bean(Support.class).answer("chat-1", question)).isEqualTo("Re: " + question);
		assertThat(app.awaitRecords(1).get(0).privacy().redactionApplied()).isTrue();
		assertThat(app.everythingExported()).doesNotContain("Bluebird", "M-123456", "4111 1111");
		List<WireSpan> tools = app.spans("tool.invoke");
		assertThat(tools.get(0).attributes())
			.containsEntry("gen_ai.tool.call.arguments", "{\"text\":\"" + redacted + "\"}")
			.containsEntry("gen_ai.tool.call.result", "\"" + redacted + "\"");
		assertThat(tools.get(1).events("exception").get(0)).containsEntry("exception.message", "Cannot do " + redacted);
		assertThat(app.span("retrieval.invoke").get("gen_ai.retrieval.query.text")).isEqualTo(redacted);
		assertThat(app.span("provider.invoke").get("gen_ai.output.messages")).asString().contains("Re: " + redacted);
	}

	@Test
	void theRecordReferencesTheTextThatWasExported() throws Exception {
		app.bean(Support.class).answer("chat-1", "é ana@example.com");
		ExecutionObservation record = app.awaitRecords(1).get(0);
		byte[] exported = "é [REDACTED]".getBytes(StandardCharsets.UTF_8);
		assertThat(record.contentReferences()).extracting(ContentReference::kind)
			.containsExactly(ContentKind.PROMPT, ContentKind.TOOL_ARGUMENTS, ContentKind.TOOL_RESULT,
					ContentKind.TOOL_ARGUMENTS, ContentKind.RESPONSE);
		assertThat(record.contentReferences().get(0)).isEqualTo(new ContentReference(ContentKind.PROMPT,
				HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(exported)), exported.length, null,
				null));
	}

	@Test
	void theRecordKnowsOfRedactionInAnExceptionsMessageAlone() {
		Praval praval = app.bean(Praval.class);
		praval.agent("support")
			.run(() -> praval.tool("mail").run(tool -> tool.fail(new IllegalStateException("No ana@example.com"))));
		assertThat(app.awaitRecords(1).get(0).privacy()).isEqualTo(new Privacy(PrivacyMode.REDACTED, true, true, 3000));
	}

	@Test
	void aStreamedAnswerIsJoinedThenRedactedAndCut() {
		Flux<String> chunks = Flux.just("Your card 4111 11", "11 1111 1111 is")
			.concatWith(Flux.just(" fine").repeat(2000));
		assertThat(app.bean(Support.class).stream("My card?", chunks).count().block()).isEqualTo(2003);
		WireSpan run = app.span("praval.agent.invoke");
		assertThat(run.get("input.value")).isEqualTo("My card?");
		assertThat(run.get("output.value")).asString()
			.startsWith("Your card [REDACTED] is fine fine")
			.endsWith("…[cut]")
			.hasSizeLessThanOrEqualTo(1000);
	}

	@Test
	void aFailingRedactorWithholdsTheValueAndLeavesTheCall() {
		assertThat(app.bean(Support.class).answer("chat-1", "poison")).isEqualTo("Re: poison");
		assertThat(app.span("praval.agent.invoke").get("input.value")).isEqualTo("[withheld]");
		assertThat(app.everythingExported()).doesNotContain("poison");
		assertThat(app.count("praval.telemetry.gaps", "reason", "content_withheld")).isPositive();
	}

	@Test
	void objectsAreWrittenAsTheApplicationsMapperWould() {
		assertThat(written(new Ticket(LocalDate.of(2026, 3, 9), "internal")))
			.isEqualTo("{\"opened_on\":\"2026-03-09\"}");
	}

	@Test
	void aHugeArgumentIsCutToValidJson() throws Exception {
		for (Object huge : List.of(new Box("x".repeat(10_000_000)),
				new Box(Collections.nCopies(10_000_000, new Box(1))))) {
			String json = written(huge);
			assertThat(json).hasSizeBetween(900, 1000).contains("…[cut]");
			assertThat(JsonParser.object().from(json)).containsKey("value");
		}
		assertThat(app.count("praval.telemetry.gaps", "reason", "content_cut")).isPositive();
	}

	@Test
	void aCyclicOrThrowingArgumentCostsOnlyItsOwnPlace() {
		List<Object> items = new ArrayList<>();
		items.add(new Box(items));
		written(items.get(0));
		assertThat(app.span("tool.invoke").get("gen_ai.tool.call.arguments"))
			.isEqualTo("{\"value\":\"[ContentOnTests.Box: cyclic or unreadable]\",\"note\":\"kept\"}");
		written(new Broken());
		assertThat(app.span("tool.invoke").get("gen_ai.tool.call.arguments"))
			.isEqualTo("{\"value\":\"[ContentOnTests.Broken: cyclic or unreadable]\",\"note\":\"kept\"}");
	}

	@Test
	void whatReadingWouldConsumeIsLeftUnread() throws Exception {
		AtomicBoolean touched = new AtomicBoolean();
		Iterable<String> lazy = () -> {
			touched.set(true);
			return Collections.emptyIterator();
		};
		Upload upload = new Upload("raw".getBytes(), new ByteArrayInputStream(new byte[3]),
				new InputStreamResource(new ByteArrayInputStream(new byte[4])), List.of("raw").iterator(),
				Stream.of("raw"), Flux.just("raw").doOnSubscribe(subscription -> touched.set(true)), lazy,
				Map.of("file", new ByteArrayResource(new byte[5])));
		assertThat(written(upload))
			.contains("[byte[]: size 3]", "[ByteArrayInputStream]", "[InputStreamResource]",
					"[ByteArrayResource: size 5]")
			.doesNotContain("raw", "cmF3");
		assertThat(upload.stream().available() + upload.resource().getInputStream().available()).isEqualTo(7);
		assertThat(upload.iterator()).hasNext();
		assertThat(upload.lines()).containsExactly("raw");
		assertThat(touched).isFalse();
	}

	@Test
	void anEntityShowsWhatIsLoadedAndLoadsNothing() {
		try (EntityManager entities = app.bean(EntityManagerFactory.class).createEntityManager()) {
			entities.getTransaction().begin();
			Purchase saved = new Purchase();
			saved.customer = new Customer();
			entities.persist(saved.customer);
			entities.persist(saved);
			entities.getTransaction().commit();
			entities.clear();
			Purchase purchase = entities.find(Purchase.class, 1L);
			assertThat(written(List.of(purchase, purchase.getCustomer(), new Items(purchase.getItems()))))
				.contains("[Orders.Customer: not loaded]", "[PersistentBag: not loaded]", "[PersistentMap: not loaded]")
				.doesNotContain("Ana", "lamp", "gift");
			List<Object> associations = List.of(purchase.getCustomer(), purchase.getItems(), purchase.getNotes());
			assertThat(associations.stream().filter(Hibernate::isInitialized).count()).isZero();
			associations.forEach(Hibernate::initialize);
			assertThat(written(purchase))
				.isEqualTo("{\"customer\":{\"name\":\"Ana\"},\"items\":[\"lamp\"],\"notes\":{\"gift\":\"yes\"}}");
		}
	}

	/** What a tool that returns the value exports as its result. */
	private static String written(Object value) {
		app.reset();
		Object returned = app.bean(Praval.class).agent("support").call(() -> app.bean(Tools.class).take(value, "kept"));
		assertThat(returned == value).isTrue();
		return (String) app.span("tool.invoke").get("gen_ai.tool.call.result");
	}

	record Box(Object value) {
	}

	record Ticket(LocalDate openedOn, @JsonIgnore String remark) {
	}

	record Items(@JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> items) {
	}

	record Upload(byte[] bytes, InputStream stream, Resource resource, Iterator<String> iterator, Stream<String> lines,
			Flux<String> flux, Iterable<String> iterable, Map<String, Object> parts) {
	}

	static class Broken {

		public String getTotal() {
			throw new IllegalStateException();
		}

	}

}
