package io.praval.benchmarks;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;

import org.springframework.asm.ClassWriter;
import org.springframework.asm.MethodVisitor;
import org.springframework.asm.Opcodes;
import org.springframework.asm.Type;
import org.springframework.stereotype.Component;

/** A jar of 2,000 components, each of a class of its own with ten methods. */
final class GeneratedBeans {

	static final String PACKAGE = "generated";

	static final int COUNT = 2000;

	private GeneratedBeans() {
	}

	/**
	 * Writes the jar, and loads none of its classes.
	 * @param wired whether each component takes another in its constructor
	 */
	static ClassLoader write(boolean wired) throws IOException {
		Path jar = Files.createTempFile("beans", ".jar");
		jar.toFile().deleteOnExit();
		try (JarOutputStream entries = new JarOutputStream(Files.newOutputStream(jar))) {
			entries.putNextEntry(new JarEntry(PACKAGE + "/"));
			for (int i = 0; i < COUNT; i++) {
				entries.putNextEntry(new JarEntry(internalName(i) + ".class"));
				entries
					.write(component(internalName(i), (wired && i > 0) ? "L" + internalName((i - 1) / 2) + ";" : ""));
			}
		}
		return new URLClassLoader(new URL[] { jar.toUri().toURL() }, GeneratedBeans.class.getClassLoader());
	}

	static String className(int number) {
		return PACKAGE + ".Bean" + number;
	}

	private static String internalName(int number) {
		return className(number).replace('.', '/');
	}

	private static byte[] component(String name, String constructorParameters) {
		ClassWriter type = new ClassWriter(ClassWriter.COMPUTE_MAXS);
		type.visit(Opcodes.V17, Opcodes.ACC_PUBLIC, name, null, "java/lang/Object", null);
		type.visitAnnotation(Type.getDescriptor(Component.class), true).visitEnd();
		MethodVisitor constructor = type.visitMethod(Opcodes.ACC_PUBLIC, "<init>", "(" + constructorParameters + ")V",
				null, null);
		constructor.visitVarInsn(Opcodes.ALOAD, 0);
		constructor.visitMethodInsn(Opcodes.INVOKESPECIAL, "java/lang/Object", "<init>", "()V", false);
		end(constructor);
		for (int i = 0; i < 10; i++) {
			end(type.visitMethod(Opcodes.ACC_PUBLIC, "method" + i, "()V", null, null));
		}
		return type.toByteArray();
	}

	private static void end(MethodVisitor method) {
		method.visitInsn(Opcodes.RETURN);
		method.visitMaxs(0, 0);
	}

}
