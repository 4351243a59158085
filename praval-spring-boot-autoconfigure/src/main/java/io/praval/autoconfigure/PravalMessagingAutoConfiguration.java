package io.praval.autoconfigure;

import io.micrometer.tracing.otel.bridge.OtelSpan;
import io.praval.internal.amqp.HandoffContainers;
import io.praval.internal.amqp.HandoffPublishers;
import io.praval.internal.amqp.RabbitHints;
import io.praval.internal.amqp.RabbitSpanHandler;
import io.praval.internal.kafka.HandoffListeners;
import io.praval.internal.kafka.HandoffProducers;
import io.praval.internal.kafka.KafkaHints;
import io.praval.internal.kafka.KafkaSpanHandler;

import org.springframework.amqp.rabbit.core.RabbitTemplate;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Condition;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.ImportRuntimeHints;
import org.springframework.core.type.AnnotatedTypeMetadata;
import org.springframework.kafka.core.KafkaTemplate;

/**
 * Handoffs over Spring Kafka and Spring AMQP. Listeners always receive them; templates
 * and clients are touched only if {@code praval.handoff.destinations} is set.
 *
 * @since 0.1.0
 */
@AutoConfiguration(after = PravalAutoConfiguration.class)
@ConditionalOnPravalEnabled
@EnableConfigurationProperties(PravalHandoffProperties.class)
public final class PravalMessagingAutoConfiguration {

	@Configuration(proxyBeanMethods = false)
	@ConditionalOnClass(KafkaTemplate.class)
	@Import(PravalHandoffConfiguration.class)
	@ImportRuntimeHints(KafkaHints.class)
	static class KafkaConfiguration {

		@Bean
		@Conditional(OnDestinations.class)
		static HandoffProducers pravalKafkaProducers(BeanFactory beans) {
			return new HandoffProducers(PravalHandoffConfiguration.destinations(beans));
		}

		@Bean
		HandoffListeners pravalKafkaListeners(ListableBeanFactory beans) {
			return new HandoffListeners(beans, PravalHandoffConfiguration.arrivals(beans));
		}

		@Configuration(proxyBeanMethods = false)
		@ConditionalOnClass(OtelSpan.class)
		static class SpansConfiguration {

			@Bean
			KafkaSpanHandler pravalKafkaSpanHandler(BeanFactory beans) {
				return new KafkaSpanHandler(PravalHandoffConfiguration.destinations(beans),
						PravalHandoffConfiguration.propagation(beans));
			}

		}

	}

	@Configuration(proxyBeanMethods = false)
	@ConditionalOnClass(RabbitTemplate.class)
	@Import(PravalHandoffConfiguration.class)
	@ImportRuntimeHints(RabbitHints.class)
	static class RabbitConfiguration {

		@Bean
		@Conditional(OnDestinations.class)
		static HandoffPublishers pravalRabbitPublishers(BeanFactory beans) {
			return new HandoffPublishers(PravalHandoffConfiguration.destinations(beans));
		}

		@Bean
		HandoffContainers pravalRabbitContainers(ListableBeanFactory beans) {
			return new HandoffContainers(beans, PravalHandoffConfiguration.arrivals(beans));
		}

		@Configuration(proxyBeanMethods = false)
		@ConditionalOnClass(OtelSpan.class)
		static class SpansConfiguration {

			@Bean
			RabbitSpanHandler pravalRabbitSpanHandler(BeanFactory beans) {
				return new RabbitSpanHandler(PravalHandoffConfiguration.destinations(beans),
						PravalHandoffConfiguration.propagation(beans));
			}

		}

	}

	/** Binds the list, which a property condition would miss in its indexed form. */
	static final class OnDestinations implements Condition {

		@Override
		public boolean matches(ConditionContext context, AnnotatedTypeMetadata metadata) {
			return !Binder.get(context.getEnvironment())
				.bindOrCreate(PravalHandoffProperties.PREFIX, PravalHandoffProperties.class)
				.getDestinations()
				.isEmpty();
		}

	}

}
