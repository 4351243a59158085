package io.praval.verification.content;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

import jakarta.persistence.ElementCollection;
import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;

/** Entities with lazy associations. */
final class Orders {

	private Orders() {
	}

	@Entity(name = "Customer")
	public static class Customer {

		@Id
		long id = 1;

		String name = "Ana";

		public String getName() {
			return this.name;
		}

	}

	@Entity(name = "Purchase")
	public static class Purchase {

		@Id
		long id = 1;

		@ManyToOne(fetch = FetchType.LAZY)
		Customer customer;

		@ElementCollection
		List<String> items = new ArrayList<>(List.of("lamp"));

		@ElementCollection
		Map<String, String> notes = new HashMap<>(Map.of("gift", "yes"));

		public Customer getCustomer() {
			return this.customer;
		}

		public List<String> getItems() {
			return this.items;
		}

		public Map<String, String> getNotes() {
			return this.notes;
		}

	}

}
