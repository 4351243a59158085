package io.praval.internal.springai;

import java.util.concurrent.TimeUnit;

import io.praval.internal.boundary.ActiveBoundary;
import io.praval.internal.boundary.Boundary;
import io.praval.internal.boundary.BoundaryScope;
import io.praval.internal.boundary.ProviderBoundary;
import org.jspecify.annotations.Nullable;
import reactor.core.Disposable;
import reactor.core.scheduler.Scheduler;

/**
 * Runs a streaming advisor's or model's first step in its boundary. Without it a memory
 * read or a search would leave the run, unless Reactor propagates context by itself.
 *
 * @param delegate the scheduler that the advisor or model was given
 * @param ofModel whether it is a model's
 */
record CarryingScheduler(Scheduler delegate, boolean ofModel) implements Scheduler {

	/**
	 * An offer that nobody took stays on its thread, and may be another user's. So one is
	 * believed only if it is of the right kind and within what the thread is in.
	 */
	private @Nullable Boundary boundary() {
		Boundary offered = Handover.take();
		Boundary current = ActiveBoundary.peek();
		boolean ours = offered != null && (offered instanceof ProviderBoundary) == this.ofModel
				&& (current == null || offered.isWithin(current));
		return ours ? offered : current;
	}

	@Override
	public Disposable schedule(Runnable task) {
		return this.delegate.schedule(in(boundary(), task));
	}

	@Override
	public Disposable schedule(Runnable task, long delay, TimeUnit unit) {
		return this.delegate.schedule(task, delay, unit);
	}

	@Override
	public Disposable schedulePeriodically(Runnable task, long delay, long period, TimeUnit unit) {
		return this.delegate.schedulePeriodically(task, delay, period, unit);
	}

	@Override
	public Worker createWorker() {
		Boundary boundary = boundary();
		Worker worker = this.delegate.createWorker();
		return (boundary != null) ? new CarryingWorker(worker, boundary) : worker;
	}

	@Override
	public void dispose() {
		this.delegate.dispose();
	}

	@Override
	public boolean isDisposed() {
		return this.delegate.isDisposed();
	}

	private static Runnable in(@Nullable Boundary boundary, Runnable task) {
		return (boundary == null) ? task : () -> {
			BoundaryScope scope = boundary.open();
			try (scope) {
				task.run();
			}
		};
	}

	private record CarryingWorker(Worker delegate, Boundary boundary) implements Worker {

		@Override
		public Disposable schedule(Runnable task) {
			return this.delegate.schedule(in(this.boundary, task));
		}

		@Override
		public Disposable schedule(Runnable task, long delay, TimeUnit unit) {
			return this.delegate.schedule(task, delay, unit);
		}

		@Override
		public Disposable schedulePeriodically(Runnable task, long delay, long period, TimeUnit unit) {
			return this.delegate.schedulePeriodically(task, delay, period, unit);
		}

		@Override
		public void dispose() {
			this.delegate.dispose();
		}

		@Override
		public boolean isDisposed() {
			return this.delegate.isDisposed();
		}

	}

}
