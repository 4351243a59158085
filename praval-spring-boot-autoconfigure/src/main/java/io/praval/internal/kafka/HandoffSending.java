package io.praval.internal.kafka;

import java.util.function.Supplier;

import io.praval.internal.handoff.Destinations;
import io.praval.internal.handoff.Send;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

import org.springframework.aop.framework.ProxyFactory;
import org.springframework.kafka.core.ProducerPostProcessor;

/**
 * Makes handoffs of the records that a run sends to a handoff destination. It works on
 * the producer, below every template, where both a thrown and a late failure are seen.
 */
final class HandoffSending implements ProducerPostProcessor<Object, Object> {

	private final Supplier<Destinations> destinations;

	HandoffSending(Supplier<Destinations> destinations) {
		this.destinations = destinations;
	}

	/** A proxy, because the interface differs between versions of the Kafka client. */
	@Override
	@SuppressWarnings("unchecked")
	public Producer<Object, Object> apply(Producer<Object, Object> producer) {
		ProxyFactory proxy = new ProxyFactory(Producer.class, (MethodInterceptor) (call) -> invoke(producer, call));
		proxy.setTarget(producer);
		return (Producer<Object, Object>) proxy.getProxy(Producer.class.getClassLoader());
	}

	@SuppressWarnings("unchecked")
	private @Nullable Object invoke(Producer<Object, Object> producer, MethodInvocation call) throws Throwable {
		Object[] arguments = call.getArguments();
		if (arguments.length == 0 || !(arguments[0] instanceof ProducerRecord<?, ?> record)) {
			return call.proceed();
		}
		Send send = this.destinations.get()
			.send(RecordHeaders.SYSTEM, record.topic(), record.topic(), RecordHeaders.read(record.headers()));
		if (send == null) {
			return call.proceed();
		}
		Callback callback = (arguments.length > 1) ? (Callback) arguments[1] : null;
		return send.call(() -> producer.send(RecordHeaders.write((ProducerRecord<Object, Object>) record, send),
				(metadata, failure) -> {
					send.end(failure);
					if (callback != null) {
						callback.onCompletion(metadata, failure);
					}
				}));
	}

}
