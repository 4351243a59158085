package io.praval.internal;

import java.lang.reflect.Field;

import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

class FieldsTests {

	private final Subclass owner = new Subclass();

	@Test
	void namedClassKeepsItsFieldWhenSubclassHasOneOfTheSameName() {
		Fields.set(Library.class, this.owner, "name", "changed");
		assertThat(Fields.<Library, String>get(Library.class, this.owner, "name")).isEqualTo("changed");
		assertThat(Fields.find(this.owner, "name", String.class)).isEqualTo("subclass");
	}

	@Test
	void getTellsAnEmptyFieldFromAMissingOne() {
		assertThat(Fields.<Library, Object>get(Library.class, this.owner, "empty")).isNull();
		assertThatIllegalStateException().isThrownBy(() -> Fields.get(Library.class, this.owner, "gone"))
			.withMessage(Library.class.getName() + " has no gone");
	}

	@Test
	void findGivesNullWhereRequireThrows() {
		for (String name : new String[] { "gone", "empty", "size" }) {
			assertThat(Fields.find(this.owner, name, String.class)).isNull();
			assertThatIllegalStateException().isThrownBy(() -> Fields.require(this.owner, name, String.class))
				.withMessageEndingWith("has no " + name);
		}
		assertThat(Fields.require(this.owner, "SHARED", String.class)).isEqualTo("static");
	}

	@Test
	void fieldThatTheJdkKeepsClosedCountsAsMissing() {
		assertThat(Fields.find("text", "value", Object.class)).isNull();
		assertThat(Fields.matching(String.class, (field) -> true)).isEmpty();
	}

	@Test
	void replaceWritesOnlyWhatTheFieldCanHold() {
		Fields.replace(this.owner, "size", Integer.class, (size) -> size + 1);
		Fields.replace(this.owner, "size", Object.class, (size) -> "no number");
		Fields.replace(this.owner, "empty", Object.class, (value) -> "something");
		Fields.replace(this.owner, "gone", Object.class, (value) -> "something");
		assertThat(this.owner).hasFieldOrPropertyWithValue("size", 2).hasFieldOrPropertyWithValue("empty", null);
	}

	@Test
	void matchingListsInheritedFieldsButNoStaticOnes() {
		assertThat(Fields.matching(Subclass.class, (field) -> field.getType() == String.class))
			.<Class<?>>extracting(Field::getDeclaringClass)
			.containsExactly(Subclass.class, Library.class);
	}

	@SuppressWarnings("unused")
	static class Library {

		private static final String SHARED = "static";

		private String name = "library";

		private final Integer size = 1;

		private Object empty;

	}

	@SuppressWarnings("unused")
	static class Subclass extends Library {

		private String name = "subclass";

	}

}
