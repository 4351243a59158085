package io.praval.internal.retry;

import org.aopalliance.aop.Advice;

import org.springframework.aop.Advisor;
import org.springframework.aop.aspectj.AbstractAspectJAdvice;
import org.springframework.aop.aspectj.InstantiationModelAwarePointcutAdvisor;
import org.springframework.aop.framework.Advised;
import org.springframework.aop.support.DefaultPointcutAdvisor;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.util.PatternMatchUtils;
import org.springframework.util.StringValueResolver;

/**
 * Adds our advice to the proxies that a retry library has made, and makes none of its
 * own. It is not {@code Ordered}, and so runs after the post-processors that make them.
 */
public final class RetriedMethods implements BeanPostProcessor {

	private static final String[] RETRY_ADVICE = { "org.springframework.retry.*",
			"org.springframework.resilience.annotation.Retry*", "io.github.resilience4j.spring6.retry.*" };

	final RetryPointcut pointcut;

	public RetriedMethods(StringValueResolver placeholders) {
		this.pointcut = new RetryPointcut(placeholders);
	}

	@Override
	public Object postProcessAfterInitialization(Object bean, String name) {
		if (bean instanceof Advised proxy) {
			Advisor[] advisors = proxy.getAdvisors();
			int place = advisors.length;
			while (place > 0 && !retries(advisors[place - 1])) {
				place--;
			}
			if (place > 0 && !proxy.isFrozen() && proxy.indexOf(RetryAttemptInterceptor.OUTER) < 0) {
				proxy.addAdvisor(place, new DefaultPointcutAdvisor(this.pointcut, RetryAttemptInterceptor.OUTER));
				proxy.addAdvisor(new DefaultPointcutAdvisor(this.pointcut, RetryAttemptInterceptor.INNER));
			}
		}
		return bean;
	}

	private static boolean retries(Advisor advisor) {
		// Asking for the advice of an aspect with its own life cycle would create it.
		if (advisor instanceof InstantiationModelAwarePointcutAdvisor aspect && !aspect.isAdviceInstantiated()) {
			return false;
		}
		Advice advice = advisor.getAdvice();
		Class<?> type = (advice instanceof AbstractAspectJAdvice aspect)
				? aspect.getAspectJAdviceMethod().getDeclaringClass() : advice.getClass();
		return PatternMatchUtils.simpleMatch(RETRY_ADVICE, type.getName());
	}

}
