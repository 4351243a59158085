package io.praval.internal;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

import org.jspecify.annotations.Nullable;

import org.springframework.util.ReflectionUtils;

/**
 * Reaches a library's private fields, for where it has no getter, setter or hook. A
 * look-up by name is cached, so it may be made for every call.
 */
public final class Fields {

	private static final ClassValue<Map<String, Optional<Field>>> BY_NAME = new ClassValue<>() {
		@Override
		protected Map<String, Optional<Field>> computeValue(Class<?> type) {
			return new ConcurrentHashMap<>(2);
		}
	};

	private Fields() {
	}

	/**
	 * Reads a field that the given class has, whatever a subclass calls its own.
	 * @throws IllegalStateException if there is no such field
	 */
	@SuppressWarnings({ "unchecked", "TypeParameterUnusedInFormals" })
	public static <O, T> @Nullable T get(Class<O> type, O owner, String name) {
		return (T) ReflectionUtils.getField(existing(type, name), owner);
	}

	/**
	 * Writes a field that the given class has.
	 * @throws IllegalStateException if there is no such field
	 */
	public static <O> void set(Class<O> type, O owner, String name, @Nullable Object value) {
		ReflectionUtils.setField(existing(type, name), owner, value);
	}

	/** Null unless the owner has such a field, holding such a value. */
	public static <T> @Nullable T find(Object owner, String name, Class<T> valueType) {
		Field field = named(owner.getClass(), name);
		Object value = (field != null) ? ReflectionUtils.getField(field, owner) : null;
		return valueType.isInstance(value) ? valueType.cast(value) : null;
	}

	/**
	 * As {@link #find}, for a value that must be there.
	 * @throws IllegalStateException if it is not
	 */
	public static <T> T require(Object owner, String name, Class<T> valueType) {
		T value = find(owner, name, valueType);
		if (value == null) {
			throw missing(owner.getClass(), name);
		}
		return value;
	}

	/**
	 * Replaces what {@link #find} finds, if anything, provided that the field can hold
	 * the replacement.
	 */
	public static <T> void replace(Object owner, String name, Class<T> valueType, UnaryOperator<T> replacement) {
		T value = find(owner, name, valueType);
		if (value != null) {
			Field field = existing(owner.getClass(), name);
			T replaced = replacement.apply(value);
			if (replaced != value && field.getType().isInstance(replaced)) {
				ReflectionUtils.setField(field, owner, replaced);
			}
		}
	}

	/** The class's matching instance fields, inherited ones too, ready to be used. */
	public static List<Field> matching(Class<?> type, Predicate<Field> filter) {
		List<Field> fields = new ArrayList<>();
		ReflectionUtils.doWithFields(type, fields::add,
				(field) -> !Modifier.isStatic(field.getModifiers()) && filter.test(field) && field.trySetAccessible());
		return fields;
	}

	private static Field existing(Class<?> type, String name) {
		Field field = named(type, name);
		if (field == null) {
			throw missing(type, name);
		}
		return field;
	}

	private static @Nullable Field named(Class<?> type, String name) {
		Map<String, Optional<Field>> known = BY_NAME.get(type);
		Optional<Field> field = known.get(name);
		if (field == null) {
			field = Optional.ofNullable(ReflectionUtils.findField(type, name)).filter(Field::trySetAccessible);
			known.put(name, field);
		}
		return field.orElse(null);
	}

	private static IllegalStateException missing(Class<?> type, String name) {
		return new IllegalStateException(type.getName() + " has no " + name);
	}

}
