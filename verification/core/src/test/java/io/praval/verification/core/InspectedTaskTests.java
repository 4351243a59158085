package io.praval.verification.core;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

import io.praval.verification.TestApp;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;

import static org.assertj.core.api.Assertions.assertThat;

/** A task executor whose rejection handler or hooks look at its tasks. */
class InspectedTaskTests extends SharedApp {

	private final List<Object> seen = new CopyOnWriteArrayList<>();

	@Override
	TestApp startApp() {
		return TestApp.start(List.of(Pools.class));
	}

	@BeforeEach
	void forget() {
		this.seen.clear();
	}

	@Test
	void aRejectionHandlerGetsTheApplicationsTaskAndAcceptedOnesKeepTheRun() {
		CompletableFuture<Void> gate = new CompletableFuture<>();
		CompletableFuture<String> runId = new CompletableFuture<>();
		Job rejected = new Job(() -> {
		});
		ThreadPoolTaskExecutor executor = pool("casting");
		this.praval.agent("a").run(() -> {
			executor.execute(new Job(() -> {
				runId.complete(this.praval.currentRun().id());
				gate.join();
			}));
			try {
				executor.execute(rejected);
			}
			finally {
				gate.complete(null);
			}
		});
		assertThat(this.app.bean(Pools.class).rejected).singleElement().isSameAs(rejected);
		assertThat(runId.join()).isEqualTo(this.app.records().get(0).runId());
	}

	@Test
	void aRejectionHandlerCanCancelASubmittedTask() {
		CompletableFuture<Void> gate = new CompletableFuture<>();
		ThreadPoolTaskExecutor executor = pool("cancelling");
		executor.execute(gate::join);
		try {
			this.praval.agent("a").run(() -> assertThat(executor.submit(() -> "never")).isCancelled());
		}
		finally {
			gate.complete(null);
		}
	}

	@Test
	void tasksThatAHandlerQueuesAgainKeepTheRun() {
		ThreadPoolTaskExecutor executor = pool("blocking");
		Runnable note = () -> {
			LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(50));
			this.seen.add(String.valueOf(this.praval.currentRun().id()));
		};
		this.praval.agent("a").run(() -> {
			executor.execute(note);
			executor.execute(note);
			executor.submit(note);
			CompletableFuture.runAsync(note, executor).join();
		});
		assertThat(this.seen).hasSize(4).containsOnly(this.app.records().get(0).runId());
	}

	@Test
	void anExecutorsHookSeesTheApplicationsTaskAndAFuturesResult() {
		Hooked executor = this.app.bean(Hooked.class);
		Job job = new Job(() -> {
		});
		this.praval.agent("a").run(() -> {
			executor.execute(job);
			executor.submit(() -> this.praval.currentRun().id());
		});
		TestApp.await(() -> assertThat(executor.finished).hasSize(2));
		assertThat(executor.finished.get(0)).isSameAs(job);
		assertThat((Future<?>) executor.finished.get(1)).succeedsWithin(Duration.ZERO)
			.isEqualTo(this.app.records().get(0).runId());
	}

	private ThreadPoolTaskExecutor pool(String name) {
		return this.app.context().getBean(name, ThreadPoolTaskExecutor.class);
	}

	record Job(Runnable work) implements Runnable {

		@Override
		public void run() {
			this.work.run();
		}

	}

	@SuppressWarnings("serial")
	static class Hooked extends ThreadPoolTaskExecutor {

		final List<Runnable> finished = new CopyOnWriteArrayList<>();

		@Override
		protected void afterExecute(Runnable task, Throwable failure) {
			super.afterExecute(task, failure);
			this.finished.add(task);
		}

	}

	@Configuration(proxyBeanMethods = false)
	static class Pools {

		final List<Job> rejected = new CopyOnWriteArrayList<>();

		@Bean
		ThreadPoolTaskExecutor casting() {
			return oneAtATime((task, pool) -> this.rejected.add((Job) task));
		}

		@Bean
		ThreadPoolTaskExecutor cancelling() {
			return oneAtATime((task, pool) -> ((FutureTask<?>) task).cancel(false));
		}

		@Bean
		ThreadPoolTaskExecutor blocking() {
			return oneAtATime((task, pool) -> {
				try {
					pool.getQueue().put(task);
				}
				catch (InterruptedException ex) {
					Thread.currentThread().interrupt();
				}
			});
		}

		@Bean
		Hooked hooked() {
			return new Hooked();
		}

		private static ThreadPoolTaskExecutor oneAtATime(RejectedExecutionHandler handler) {
			ThreadPoolTaskExecutor executor = new ThreadPoolTaskExecutor();
			executor.setMaxPoolSize(1);
			executor.setQueueCapacity(0);
			executor.setRejectedExecutionHandler(handler);
			return executor;
		}

	}

}
