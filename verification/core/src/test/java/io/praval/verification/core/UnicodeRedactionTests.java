package io.praval.verification.core;

import java.text.Normalizer;
import java.util.List;

import io.praval.verification.TestApp;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

import static org.assertj.core.api.Assertions.assertThat;

/** Text that is the same to a reader is the same to redaction, however it is composed. */
class UnicodeRedactionTests extends SharedApp {

	private static final String PATTERNS = "praval.content.redaction.patterns.";

	@Override
	TestApp startApp() {
		return TestApp.start(List.of(), "praval.content.enabled=true", "praval.content.max-length=256",
				PATTERNS + "composed=M\u00fcller-\\d+", PATTERNS + "decomposed=J[o\u0308a\u0308]rg-\\d+",
				PATTERNS + "escaped=Ren\\u00e9e", PATTERNS + "hangul=\uae40\ubbfc\uc218", PATTERNS + "long=<\u00e9+>");
	}

	@ParameterizedTest
	@EnumSource(names = { "NFC", "NFD" })
	void eitherFormIsRedactedAndTheRestIsLeftAsItWas(Normalizer.Form form) {
		String text = "Caf\u00e9 M\u00fcller-17, J\u00f6rg-4, Ren\u00e9e, \uae40\ubbfc\uc218, jos\u00e9.n@example.com \u00e0 midi";
		assertThat(captured(Normalizer.normalize(text, form))).isEqualTo(Normalizer
			.normalize("Caf\u00e9 [REDACTED], [REDACTED], [REDACTED], [REDACTED], [REDACTED] \u00e0 midi", form));
	}

	@Test
	void aMixOfFormsInOneMatchIsRedacted() {
		assertThat(captured("a <\u00e9e\u0301\u00e9> b")).isEqualTo("a [REDACTED] b");
	}

	@Test
	void aDecomposedMatchThatIsStillOpenAtTheCutIsRedacted() {
		assertThat(captured("x".repeat(200) + "<" + "e\u0301".repeat(400) + ">")).contains("[REDACTED]")
			.doesNotContain("<");
	}

	private String captured(String text) {
		this.praval.agent("a").input(text).call(() -> "done");
		return (String) this.app.span("praval.agent.invoke").get("input.value");
	}

}
