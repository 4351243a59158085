package io.praval.internal.langchain4j;

import java.io.IOException;
import java.io.InputStream;
import java.util.HashSet;
import java.util.Set;

import org.jspecify.annotations.Nullable;

import org.springframework.asm.ClassReader;
import org.springframework.asm.ClassVisitor;
import org.springframework.asm.FieldVisitor;
import org.springframework.asm.MethodVisitor;
import org.springframework.asm.SpringAsmInfo;

/**
 * Looks at LangChain4j's classes without loading them, which an application that has the
 * library but does not use it would pay for at each start.
 */
final class LibraryTypes {

	static final String ROOT = "dev.langchain4j.";

	private LibraryTypes() {
	}

	/** Whether the type is, extends or implements one of the library's. */
	static boolean include(@Nullable Class<?> type) {
		if (type == null || type.getName().startsWith("java.")) {
			return false;
		}
		for (Class<?> implemented : type.getInterfaces()) {
			if (include(implemented)) {
				return true;
			}
		}
		return type.getName().startsWith(ROOT) || include(type.getSuperclass());
	}

	/** The file of a class that is named from {@link #ROOT} on. */
	static String fileOf(String type) {
		return (ROOT + type).replace('.', '/') + ".class";
	}

	/** The names of that class's own methods and fields; none if it is not there. */
	static Set<String> membersOf(String type) {
		Set<String> names = new HashSet<>();
		try (InputStream file = LibraryTypes.class.getClassLoader().getResourceAsStream(fileOf(type))) {
			if (file != null) {
				new ClassReader(file).accept(new ClassVisitor(SpringAsmInfo.ASM_VERSION) {

					@Override
					public @Nullable FieldVisitor visitField(int access, String name, String descriptor,
							String signature, Object value) {
						names.add(name);
						return null;
					}

					@Override
					public @Nullable MethodVisitor visitMethod(int access, String name, String descriptor,
							String signature, String[] exceptions) {
						names.add(name);
						return null;
					}

				}, ClassReader.SKIP_CODE);
			}
			return names;
		}
		catch (IOException | IllegalArgumentException ex) {
			return Set.of();
		}
	}

}
