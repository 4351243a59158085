package io.praval.internal.async;

import io.praval.internal.Fields;

import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.core.task.SimpleAsyncTaskExecutor;
import org.springframework.core.task.TaskDecorator;
import org.springframework.scheduling.TaskScheduler;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;

/**
 * Makes Spring's task executors keep the run. It adds to each executor's own decorator,
 * because a second {@code TaskDecorator} bean would switch the application's off on Boot
 * 3.5.
 */
public final class TaskExecutorDecoration implements BeanPostProcessor {

	/**
	 * The field that holds an executor's decorator. Neither executor has a getter for it.
	 */
	public static final String FIELD = "taskDecorator";

	@Override
	public Object postProcessBeforeInitialization(Object bean, String name) {
		if (bean instanceof ThreadPoolTaskExecutor executor) {
			executor.setTaskDecorator(around(executor, new PoolTasks(executor)));
		}
		// A scheduler's repeating task would stay in the run that happened to schedule
		// it.
		else if (bean instanceof SimpleAsyncTaskExecutor executor && !(bean instanceof TaskScheduler)) {
			executor.setTaskDecorator(around(executor, Carrier::wrap));
		}
		return bean;
	}

	private static TaskDecorator around(Object executor, TaskDecorator ours) {
		TaskDecorator own = Fields.find(executor, FIELD, TaskDecorator.class);
		return (own != null) ? (task) -> ours.decorate(own.decorate(task)) : ours;
	}

}
