package io.praval.internal;

import java.util.stream.Stream;

import org.jspecify.annotations.Nullable;

import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;
import org.springframework.core.type.ClassMetadata;
import org.springframework.core.type.classreading.MetadataReaderFactory;
import org.springframework.core.type.classreading.SimpleMetadataReaderFactory;
import org.springframework.util.function.ThrowingFunction;

/** Finds a library's classes for Spring AOT, since each provider's module has its own. */
public final class ClassFiles {

	private ClassFiles() {
	}

	/** The classes in and below a package, whose name is given with its final dot. */
	public static Stream<ClassMetadata> under(String prefix, @Nullable ClassLoader loader) {
		MetadataReaderFactory readers = new SimpleMetadataReaderFactory(loader);
		ThrowingFunction<String, Resource[]> find = new PathMatchingResourcePatternResolver(loader)::getResources;
		return Stream.of(find.apply("classpath*:" + prefix.replace('.', '/') + "**/*.class"))
			.map(ThrowingFunction.of((Resource file) -> readers.getMetadataReader(file).getClassMetadata()))
			.filter((type) -> type.isIndependent() && !type.isInterface());
	}

}
