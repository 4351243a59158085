package io.praval.autoconfigure;

import java.text.Normalizer;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.praval.ContentRedactor;
import io.praval.internal.content.ContentCapture;
import io.praval.internal.content.Jackson2ValueWriter;
import io.praval.internal.content.PlainValueWriter;
import io.praval.internal.content.Redaction;
import io.praval.internal.content.ValueWriter;
import io.praval.internal.telemetry.Gaps;

import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.context.properties.source.InvalidConfigurationPropertyValueException;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;
import org.springframework.util.function.SingletonSupplier;

/**
 * Sets up content capture when it is switched on.
 *
 * @since 0.1.0
 */
@AutoConfiguration
@ConditionalOnPravalEnabled
@EnableConfigurationProperties(PravalContentProperties.class)
public final class PravalContentAutoConfiguration {

	private static final int MAX_LENGTH = 1 << 20;

	@Bean
	@ConditionalOnMissingBean
	@ConditionalOnPravalEnabled(value = "praval.content.enabled", byDefault = false)
	ContentCapture pravalContentCapture(PravalContentProperties properties, ObjectProvider<ValueWriter> writer,
			ObjectProvider<ContentRedactor> redactors, Gaps gaps, Environment environment) {
		UnknownKeys.refuse(environment, PravalContentProperties.PREFIX, PravalContentProperties.class,
				"There is no such property. The keys are enabled, only, max-length and redaction.patterns.<name>.");
		int maxLength = properties.getMaxLength();
		if (maxLength < ContentCapture.MIN_LENGTH || maxLength > MAX_LENGTH) {
			throw new InvalidConfigurationPropertyValueException(PravalContentProperties.PREFIX + ".max-length",
					maxLength,
					"Set it to between " + ContentCapture.MIN_LENGTH + " and " + MAX_LENGTH + " characters.");
		}
		List<Pattern> patterns = properties.getRedaction()
			.getPatterns()
			.entrySet()
			.stream()
			.map(PravalContentAutoConfiguration::compile)
			.toList();
		// Redactors are looked up at first use, since they may depend on the Praval bean.
		return new ContentCapture(maxLength, properties.getOnly(), writer.getIfAvailable(PlainValueWriter::new),
				new Redaction(patterns, SingletonSupplier.of(() -> redactors.orderedStream().toList())), gaps::count);
	}

	private static Pattern compile(Map.Entry<String, String> pattern) {
		String property = PravalContentProperties.PREFIX + ".redaction.patterns." + pattern.getKey();
		if (pattern.getValue().isBlank()) {
			throw new InvalidConfigurationPropertyValueException(property, pattern.getValue(),
					"It is empty, so it would redact nothing. In YAML, put the expression in single quotes.");
		}
		try {
			// Texts are searched in this form, however an editor saved the pattern.
			return Pattern.compile(Normalizer.normalize(pattern.getValue(), Normalizer.Form.NFC));
		}
		catch (PatternSyntaxException ex) {
			throw new InvalidConfigurationPropertyValueException(property, pattern.getValue(),
					"It is not a valid regular expression: " + ex.getDescription() + " near index " + ex.getIndex()
							+ ".");
		}
	}

	@Configuration(proxyBeanMethods = false)
	@ConditionalOnClass(ObjectMapper.class)
	@ConditionalOnPravalEnabled(value = "praval.content.enabled", byDefault = false)
	static class Jackson2Configuration {

		@Bean
		@ConditionalOnMissingBean
		ValueWriter pravalValueWriter(ObjectProvider<ObjectMapper> mappers) {
			return ValueWriter.lazy(() -> new Jackson2ValueWriter(
					mappers.getIfUnique(() -> new ObjectMapper().findAndRegisterModules())));
		}

	}

}
