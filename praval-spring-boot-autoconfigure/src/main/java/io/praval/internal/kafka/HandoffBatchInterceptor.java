package io.praval.internal.kafka;

import java.util.function.Supplier;

import io.praval.internal.handoff.Arrivals;
import io.praval.internal.telemetry.StackTraces;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.jspecify.annotations.Nullable;

import org.springframework.kafka.listener.BatchInterceptor;
import org.springframework.kafka.listener.BatchListenerFailedException;

/** Receives the handoffs of a listener that takes a batch of records. */
final class HandoffBatchInterceptor<K, V> extends HandoffInterceptor implements BatchInterceptor<K, V> {

	private final BatchInterceptor<K, V> delegate;

	HandoffBatchInterceptor(Supplier<Arrivals> arrivals, BatchInterceptor<K, V> delegate) {
		super(arrivals, delegate);
		this.delegate = delegate;
	}

	@Override
	public @Nullable ConsumerRecords<K, V> intercept(ConsumerRecords<K, V> records, Consumer<K, V> consumer) {
		ConsumerRecords<K, V> accepted = this.delegate.intercept(records, consumer);
		if (accepted != null) {
			open(accepted);
		}
		return accepted;
	}

	@Override
	public void success(ConsumerRecords<K, V> records, Consumer<K, V> consumer) {
		succeed();
		this.delegate.success(records, consumer);
	}

	@Override
	public void failure(ConsumerRecords<K, V> records, Exception failure, Consumer<K, V> consumer) {
		Arrivals arrivals = takeOrOpen(records);
		// The error handler too looks for it among all the causes.
		BatchListenerFailedException blamed = StackTraces.causes(failure)
			.stream()
			.filter(BatchListenerFailedException.class::isInstance)
			.map(BatchListenerFailedException.class::cast)
			.findFirst()
			.orElse(null);
		if (blamed != null) {
			arrivals.failAt(position(blamed, records), (blamed.getCause() != null) ? blamed.getCause() : blamed);
		}
		else {
			arrivals.end(failure);
		}
		this.delegate.failure(records, failure, consumer);
	}

	private static int position(BatchListenerFailedException blamed, ConsumerRecords<?, ?> records) {
		ConsumerRecord<?, ?> failed = blamed.getRecord();
		if (failed == null) {
			return blamed.getIndex();
		}
		int position = 0;
		for (ConsumerRecord<?, ?> record : records) {
			if (record.offset() == failed.offset() && record.partition() == failed.partition()
					&& record.topic().equals(failed.topic())) {
				return position;
			}
			position++;
		}
		return -1;
	}

}
