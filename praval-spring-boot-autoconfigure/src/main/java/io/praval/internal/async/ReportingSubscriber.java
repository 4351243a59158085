package io.praval.internal.async;

import io.praval.internal.boundary.ActiveBoundary;
import io.praval.internal.boundary.Boundary;
import org.reactivestreams.Publisher;
import org.reactivestreams.Subscription;
import reactor.core.CoreSubscriber;
import reactor.core.publisher.Operators;
import reactor.util.context.Context;

/**
 * Tells {@link Reports} of one subscription's signals, just before its boundary hears.
 */
final class ReportingSubscriber<T> implements CoreSubscriber<T>, Subscription {

	private final CoreSubscriber<? super T> actual;

	private final Reports reports;

	private final Boundary boundary;

	private Subscription upstream = Operators.emptySubscription();

	private ReportingSubscriber(CoreSubscriber<? super T> actual, Reports reports) {
		this.actual = actual;
		this.reports = reports;
		this.boundary = actual.currentContext().get(ActiveBoundary.KEY);
		reports.begin(this.boundary);
	}

	/** The source as it is, unless the call's work was given its operation. */
	static <T> Publisher<T> watch(Publisher<T> source, Boundary call) {
		return (call.attachment(SubscriptionListener.class) instanceof Reports reports)
				? (actual) -> source.subscribe(new ReportingSubscriber<T>(Operators.toCoreSubscriber(actual), reports))
				: source;
	}

	@Override
	public Context currentContext() {
		return this.actual.currentContext();
	}

	@Override
	public void onSubscribe(Subscription subscription) {
		this.upstream = subscription;
		this.actual.onSubscribe(this);
	}

	@Override
	public void request(long count) {
		this.upstream.request(count);
	}

	@Override
	public void cancel() {
		this.upstream.cancel();
		finish();
	}

	@Override
	public void onNext(T value) {
		this.reports.signal(this.boundary);
		this.actual.onNext(value);
	}

	@Override
	public void onError(Throwable failure) {
		finish();
		this.actual.onError(failure);
	}

	@Override
	public void onComplete() {
		finish();
		this.actual.onComplete();
	}

	private void finish() {
		this.reports.signal(this.boundary);
		this.reports.finish(this.boundary);
	}

}
