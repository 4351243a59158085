package io.praval.benchmarks;

import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

import org.springframework.asm.ClassWriter;
import org.springframework.asm.MethodVisitor;
import org.springframework.asm.Opcodes;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.context.annotation.ImportCandidates;

/**
 * A cold start of 2,000 beans of distinct classes and one agent, with Boot's tracing
 * either way.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)

@Warmup(iterations = 0)
@Measurement(iterations = 1)
@SuppressWarnings("NullAway.Init")
public class StartupBenchmark {

	@Param({ "praval", "boot-tracing" })
	public String variant;

	private final List<Class<?>> beans = new ArrayList<>(List.of(Desks.PravalDesk.class));

	private String exclusions;

	private BenchmarkApp app;

	@Setup
	public void defineBeans() throws IllegalAccessException {
		for (int i = 0; i < 2000; i++) {
			this.beans.add(MethodHandles.lookup().defineClass(beanClass("io/praval/benchmarks/Bean" + i)));
		}
		this.exclusions = "spring.autoconfigure.exclude=" + (this.variant.equals("praval") ? ""
				: ImportCandidates.load(AutoConfiguration.class, null)
					.getCandidates()
					.stream()
					.filter((name) -> name.startsWith("io.praval."))
					.collect(Collectors.joining(",")));
	}

	@Benchmark
	public void start() {
		this.app = new BenchmarkApp(this.beans, this.exclusions);
	}

	@TearDown
	public void stop() {
		this.app.requireSpans(this.variant.equals("praval") ? 1 : 0,
				() -> this.app.bean(Desks.Desk.class).answer("?", 0));
		this.app.close();
	}

	/** A public class with ten methods. */
	private static byte[] beanClass(String name) {
		ClassWriter type = new ClassWriter(ClassWriter.COMPUTE_MAXS);
		type.visit(Opcodes.V17, Opcodes.ACC_PUBLIC, name, null, "java/lang/Object", null);
		for (int i = 0; i <= 10; i++) {
			MethodVisitor method = type.visitMethod(Opcodes.ACC_PUBLIC, (i == 0) ? "<init>" : "method" + i, "()V", null,
					null);
			if (i == 0) {
				method.visitVarInsn(Opcodes.ALOAD, 0);
				method.visitMethodInsn(Opcodes.INVOKESPECIAL, "java/lang/Object", "<init>", "()V", false);
			}
			method.visitInsn(Opcodes.RETURN);
			method.visitMaxs(0, 0);
		}
		return type.toByteArray();
	}

}
