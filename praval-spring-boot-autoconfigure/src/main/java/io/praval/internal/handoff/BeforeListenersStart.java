package io.praval.internal.handoff;

import java.util.function.Consumer;

import io.praval.internal.telemetry.Gaps;

import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.aop.support.AopUtils;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.context.SmartLifecycle;

/**
 * Fits listener containers out just before they start. By then the application has set
 * all its own interceptors, advice and customizers, so none replaces ours.
 */
public abstract class BeforeListenersStart implements SmartLifecycle {

	private final ListableBeanFactory beans;

	private volatile boolean done;

	protected BeforeListenersStart(ListableBeanFactory beans) {
		this.beans = beans;
	}

	protected abstract void instrumentContainers();

	/** Goes behind a bean's proxies, whose own fields would hide what it was given. */
	protected final <T> void forEachBean(Class<T> type, Consumer<T> action) {
		for (String name : this.beans.getBeanNamesForType(type, false, false)) {
			guard(() -> {
				Object bean = this.beans.getBean(name);
				while (AopUtils.isAopProxy(bean)) {
					bean = AopProxyUtils.getSingletonTarget(bean);
				}
				if (type.isInstance(bean)) {
					action.accept(type.cast(bean));
				}
			});
		}
	}

	/** A library version whose insides differ must not stop the application. */
	protected final void guard(Runnable instrumentation) {
		try {
			instrumentation.run();
		}
		catch (RuntimeException ex) {
			this.beans.getBean(Gaps.class).fault("listeners_not_traced", ex);
		}
	}

	@Override
	public final void start() {
		instrumentContainers();
		this.done = true;
	}

	@Override
	public final void stop() {
		// Nothing is undone, so a context that starts again does not instrument again.
	}

	@Override
	public final boolean isRunning() {
		return this.done;
	}

	@Override
	public final int getPhase() {
		return Integer.MIN_VALUE;
	}

}
