package io.praval.internal.export;

import java.util.function.Consumer;

import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.metrics.DoubleCounterBuilder;
import io.opentelemetry.api.metrics.DoubleGaugeBuilder;
import io.opentelemetry.api.metrics.DoubleHistogramBuilder;
import io.opentelemetry.api.metrics.LongCounter;
import io.opentelemetry.api.metrics.LongCounterBuilder;
import io.opentelemetry.api.metrics.LongUpDownCounterBuilder;
import io.opentelemetry.api.metrics.Meter;
import io.opentelemetry.api.metrics.MeterBuilder;
import io.opentelemetry.api.metrics.MeterProvider;
import io.opentelemetry.api.metrics.ObservableLongCounter;
import io.opentelemetry.api.metrics.ObservableLongMeasurement;
import io.opentelemetry.context.Context;
import io.praval.internal.telemetry.Gaps;

/**
 * Hears of the spans that the batch processor drops from a full queue. It reports them
 * only to a {@code MeterProvider}, which Boot does not make, so this is one that listens
 * to that counter and is a no-op otherwise.
 */
public final class QueueDrops implements MeterProvider {

	private static final String REASON = "export_queue_full";

	private static final AttributeKey<Boolean> DROPPED = AttributeKey.booleanKey("dropped");

	private final Gaps gaps;

	public QueueDrops(Gaps gaps) {
		this.gaps = gaps;
	}

	@Override
	public MeterBuilder meterBuilder(String scope) {
		return scope.equals("io.opentelemetry.sdk.trace") ? new ProcessorMeter()
				: MeterProvider.noop().meterBuilder(scope);
	}

	/** Asked for only when needed, since it loads a hundred classes. */
	private static Meter noOp() {
		return MeterProvider.noop().get("");
	}

	private final class ProcessorMeter implements MeterBuilder, Meter {

		@Override
		public MeterBuilder setSchemaUrl(String url) {
			return this;
		}

		@Override
		public MeterBuilder setInstrumentationVersion(String version) {
			return this;
		}

		@Override
		public Meter build() {
			return this;
		}

		@Override
		public LongCounterBuilder counterBuilder(String name) {
			return name.equals("processedSpans") ? new ProcessedSpans() : noOp().counterBuilder(name);
		}

		@Override
		public LongUpDownCounterBuilder upDownCounterBuilder(String name) {
			return noOp().upDownCounterBuilder(name);
		}

		@Override
		public DoubleHistogramBuilder histogramBuilder(String name) {
			return noOp().histogramBuilder(name);
		}

		@Override
		public DoubleGaugeBuilder gaugeBuilder(String name) {
			return noOp().gaugeBuilder(name);
		}

	}

	private final class ProcessedSpans implements LongCounterBuilder, LongCounter {

		@Override
		public void add(long count, Attributes attributes) {
			if (Boolean.TRUE.equals(attributes.get(DROPPED))) {
				QueueDrops.this.gaps.count(REASON, count);
				QueueDrops.this.gaps.warn(REASON,
						() -> "The export queue is full, so spans are being dropped. Check the collector, or raise Boot's max-queue-size for trace export. Lost spans are counted in praval.telemetry.gaps.");
			}
		}

		@Override
		public void add(long count, Attributes attributes, Context context) {
			add(count, attributes);
		}

		@Override
		public void add(long count) {
		}

		@Override
		public LongCounterBuilder setDescription(String description) {
			return this;
		}

		@Override
		public LongCounterBuilder setUnit(String unit) {
			return this;
		}

		@Override
		public DoubleCounterBuilder ofDoubles() {
			return noOp().counterBuilder("").ofDoubles();
		}

		@Override
		public LongCounter build() {
			return this;
		}

		@Override
		public ObservableLongCounter buildWithCallback(Consumer<ObservableLongMeasurement> callback) {
			return noOp().counterBuilder("").buildWithCallback(callback);
		}

	}

}
