package io.praval.internal.async;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * A submitted task that keeps its run, and is still a {@link FutureTask} to the code that
 * cancels or reads what it finds in a pool.
 */
final class CarriedFuture<T> extends FutureTask<T> {

	private final Future<T> future;

	private final Runnable carried;

	CarriedFuture(Future<T> future, Runnable carried) {
		super(future::get);
		this.future = future;
		this.carried = carried;
	}

	@Override
	public void run() {
		this.carried.run();
	}

	@Override
	public boolean cancel(boolean mayInterrupt) {
		return this.future.cancel(mayInterrupt);
	}

	@Override
	public boolean isCancelled() {
		return this.future.isCancelled();
	}

	@Override
	public boolean isDone() {
		return this.future.isDone();
	}

	@Override
	public T get() throws InterruptedException, ExecutionException {
		return this.future.get();
	}

	@Override
	public T get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
		return this.future.get(timeout, unit);
	}

	@Override
	public String toString() {
		return this.future.toString();
	}

}
