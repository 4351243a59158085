package io.praval.internal.langchain4j;

import java.util.stream.Stream;

import io.praval.internal.ClassFiles;
import org.jspecify.annotations.Nullable;

import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.aot.hint.MemberCategory;
import org.springframework.aot.hint.ReflectionHints;
import org.springframework.aot.hint.RuntimeHints;
import org.springframework.aot.hint.RuntimeHintsRegistrar;
import org.springframework.aot.hint.TypeReference;
import org.springframework.core.type.ClassMetadata;
import org.springframework.util.ClassUtils;

/** What the adapter reaches by reflection, and the interface proxies that it makes. */
public final class LangChain4jRuntimeHints implements RuntimeHintsRegistrar {

	private static final String TOKEN_STREAM = "dev.langchain4j.service.TokenStream";

	private static final String GUARDRAILS = "dev.langchain4j.service.guardrail.GuardrailService";

	@Override
	public void registerHints(RuntimeHints hints, @Nullable ClassLoader loader) {
		ReflectionHints reflection = hints.reflection();
		LibraryVersion.inspectedTypes().forEach((type) -> {
			// Without its file, the version check would switch the adapter off.
			hints.resources().registerPattern(LibraryTypes.fileOf(type));
			reflection.registerTypeIfPresent(loader, LibraryTypes.ROOT + type, MemberCategory.DECLARED_FIELDS);
		});
		reflection.registerTypeIfPresent(loader, ToolBeanPostProcessor.FACTORY, MemberCategory.DECLARED_FIELDS);
		if (LibraryVersion.missing() != null) {
			return;
		}
		HiddenParts.PACKAGES.stream().flatMap((name) -> classesUnder(name, loader)).forEach((type) -> {
			reflection.registerType(TypeReference.of(type), MemberCategory.DECLARED_FIELDS);
			if (type.contains("TokenUsage")) {
				reflection.registerType(TypeReference.of(type), MemberCategory.INVOKE_PUBLIC_METHODS);
			}
		});
		ComponentInterceptor.TYPES.forEach((type) -> registerProxy(type, hints));
		Stream.of(HiddenParts.HTTP_CLIENT, TOKEN_STREAM, GUARDRAILS)
			.filter((name) -> ClassUtils.isPresent(name, loader))
			.forEach((name) -> registerProxy(ClassUtils.resolveClassName(name, loader), hints));
	}

	/**
	 * A proxy has all its target's interfaces, and the JDK's HTTP client can be closed.
	 */
	private static void registerProxy(Class<?> type, RuntimeHints hints) {
		hints.proxies()
			.registerJdkProxy(AopProxyUtils.completeJdkProxyInterfaces(type, Traced.class))
			.registerJdkProxy(AopProxyUtils.completeJdkProxyInterfaces(type, AutoCloseable.class, Traced.class));
		hints.reflection().registerType(type, MemberCategory.INVOKE_PUBLIC_METHODS);
	}

	private static Stream<String> classesUnder(String prefix, @Nullable ClassLoader loader) {
		return ClassFiles.under(prefix, loader)
			.map(ClassMetadata::getClassName)
			.filter((name) -> !name.endsWith("Builder"));
	}

}
