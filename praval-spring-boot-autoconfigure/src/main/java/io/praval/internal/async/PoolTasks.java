package io.praval.internal.async;

import java.lang.reflect.Method;
import java.util.concurrent.Future;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;

import org.springframework.core.task.TaskDecorator;
import org.springframework.scheduling.concurrent.ExecutorConfigurationSupport;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;
import org.springframework.util.ReflectionUtils;

/**
 * Wraps a pool's tasks so that the application's rejection handler, hooks and queue can
 * still cast them. Where no wrapper would do, the task goes without its run.
 */
final class PoolTasks implements TaskDecorator {

	private final ThreadPoolTaskExecutor executor;

	private final boolean hasHooks;

	PoolTasks(ThreadPoolTaskExecutor executor) {
		this.executor = executor;
		this.hasHooks = overrides(executor, "beforeExecute", Thread.class, Runnable.class)
				|| overrides(executor, "afterExecute", Runnable.class, Throwable.class);
	}

	@Override
	public Runnable decorate(Runnable task) {
		ThreadPoolExecutor pool = this.executor.getThreadPoolExecutor();
		// Such a queue casts each task to the application's own type.
		Runnable carried = (pool.getQueue() instanceof PriorityBlockingQueue) ? task : Carrier.wrap(task);
		if (carried == task || Calls.isNameless(task, Runnable.class)) {
			return carried;
		}
		if (task instanceof Future<?> future && isFromJdk(task)) {
			return new CarriedFuture<>(future, carried);
		}
		if (this.hasHooks) {
			return task;
		}
		// Checked each time, since the handler can be set while the pool runs.
		RejectedExecutionHandler handler = pool.getRejectedExecutionHandler();
		if (!isFromJdk(handler) && !(handler instanceof Unwrapping)) {
			pool.setRejectedExecutionHandler(new Unwrapping(handler));
		}
		return new Carried(task, carried);
	}

	private static boolean overrides(Object executor, String name, Class<?>... parameters) {
		Method hook = ReflectionUtils.findMethod(executor.getClass(), name, parameters);
		return hook != null && hook.getDeclaringClass() != ExecutorConfigurationSupport.class;
	}

	private static boolean isFromJdk(Object object) {
		return object.getClass().getClassLoader() == null;
	}

	private record Carried(Runnable task, Runnable carried) implements Runnable {

		@Override
		public void run() {
			this.carried.run();
		}

		@Override
		public String toString() {
			return this.task.toString();
		}

	}

	private record Unwrapping(RejectedExecutionHandler handler) implements RejectedExecutionHandler {

		@Override
		public void rejectedExecution(Runnable task, ThreadPoolExecutor pool) {
			this.handler.rejectedExecution((task instanceof Carried carried) ? carried.task() : task, pool);
		}

	}

}
