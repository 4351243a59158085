package io.praval.autoconfigure;

import java.util.stream.Stream;

import io.micrometer.tracing.handler.PropagatingSenderTracingObservationHandler;
import io.micrometer.tracing.otel.bridge.OtelTracer;
import io.praval.internal.async.PublisherFollower;
import io.praval.internal.boundary.Boundaries;
import io.praval.internal.springai.AnswerReader;
import io.praval.internal.springai.AttemptHandler;
import io.praval.internal.springai.AttemptTracingHandler;
import io.praval.internal.springai.ExchangeCounter;
import io.praval.internal.springai.LibraryStreamFollower;
import io.praval.internal.springai.SpanClaim;
import io.praval.internal.springai.SpringAi1;
import io.praval.internal.springai.SpringAiAdapter;
import io.praval.internal.springai.SpringAiBeanPostProcessor;
import io.praval.internal.springai.SpringAiObservationHandler;
import io.praval.internal.springai.SpringAiVersion;
import io.praval.internal.springai.UnseenModelAdvice;
import io.praval.internal.telemetry.Gaps;

import org.springframework.ai.chat.model.ChatModel;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnSingleCandidate;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.annotation.Order;
import org.springframework.util.function.SingletonSupplier;

/**
 * The Spring AI adapter.
 *
 * @since 0.1.0
 */
@AutoConfiguration(after = PravalAutoConfiguration.class,
		afterName = { "org.springframework.boot.actuate.autoconfigure.tracing.MicrometerTracingAutoConfiguration",
				"org.springframework.boot.micrometer.tracing.autoconfigure.MicrometerTracingAutoConfiguration" })
@ConditionalOnPravalEnabled(PravalSpringAiProperties.ENABLED)
@ConditionalOnClass(ChatModel.class)
@EnableConfigurationProperties(PravalSpringAiProperties.class)
public final class PravalSpringAiAutoConfiguration {

	@Bean
	@ConditionalOnMissingBean(name = "pravalSpringAiAdapter")
	SpringAiAdapter pravalSpringAiAdapter(Gaps gaps, ObjectProvider<Boundaries> boundaries,
			ObjectProvider<SpringAiVersion> newer) {
		return new SpringAiAdapter(gaps, SingletonSupplier.of(boundaries::getObject),
				Stream.concat(newer.orderedStream(), Stream.of(new SpringAi1())).toList());
	}

	@Bean
	SpringAiObservationHandler pravalSpringAiObservationHandler(SpringAiAdapter adapter) {
		return new SpringAiObservationHandler(adapter);
	}

	@Bean
	AttemptHandler pravalSpringAiAttemptHandler(SpringAiAdapter adapter) {
		return new AttemptHandler(adapter);
	}

	/** Ahead of the follower that it hands on to. */
	@Bean
	@Order(0)
	LibraryStreamFollower pravalSpringAiStreamFollower(SpringAiAdapter adapter, PublisherFollower publishers) {
		return new LibraryStreamFollower(adapter, publishers);
	}

	@Bean
	ExchangeCounter pravalSpringAiExchangeCounter() {
		return new ExchangeCounter();
	}

	@Bean
	AnswerReader pravalSpringAiAnswerReader() {
		return new AnswerReader();
	}

	@Bean
	UnseenModelAdvice pravalSpringAiUnseenModelAdvice() {
		return new UnseenModelAdvice();
	}

	@Bean
	static SpringAiBeanPostProcessor pravalSpringAiBeanPostProcessor(ConfigurableListableBeanFactory beanFactory) {
		return new SpringAiBeanPostProcessor(beanFactory, () -> beanFactory.getBean(SpringAiAdapter.class));
	}

	/** With another tracer Praval makes no spans, so Spring AI's must stay. */
	@Configuration(proxyBeanMethods = false)
	@ConditionalOnClass(OtelTracer.class)
	@ConditionalOnBean(OtelTracer.class)
	static class SpanConfiguration {

		@Bean
		SpanClaim pravalSpringAiSpanClaim(SpringAiObservationHandler handler, OtelTracer tracer) {
			return new SpanClaim(handler, tracer);
		}

		@Bean
		@ConditionalOnSingleCandidate(PropagatingSenderTracingObservationHandler.class)
		AttemptTracingHandler pravalSpringAiAttemptTracingHandler(AttemptHandler handler,
				PropagatingSenderTracingObservationHandler<?> sender) {
			return new AttemptTracingHandler(handler, sender);
		}

	}

}
