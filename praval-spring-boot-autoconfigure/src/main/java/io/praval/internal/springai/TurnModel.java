package io.praval.internal.springai;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

import io.micrometer.observation.ObservationView;
import io.micrometer.observation.contextpropagation.ObservationThreadLocalAccessor;
import io.praval.internal.boundary.Boundary;
import io.praval.internal.boundary.ProviderBoundary;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;

import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.prompt.Prompt;

/**
 * Stands between one {@code ChatClient} request and its model. It shows the round its
 * chunks, which observations never see, and gives a model that observes nothing a round.
 */
final class TurnModel implements ChatModel {

	/**
	 * Models that have called a provider. When one of them calls none, it had a cache.
	 */
	private static final ClassValue<AtomicBoolean> OBSERVED = new ClassValue<>() {
		@Override
		protected AtomicBoolean computeValue(Class<?> type) {
			return new AtomicBoolean();
		}
	};

	private final ChatModel model;

	private final SpringAiAdapter adapter;

	private final Boundary turn;

	private final Rounds rounds;

	private TurnModel(ChatModel model, SpringAiAdapter adapter, Boundary turn, Rounds rounds) {
		this.model = model;
		this.adapter = adapter;
		this.turn = turn;
		this.rounds = rounds;
	}

	static ChatModel of(ChatModel model, SpringAiAdapter adapter, Boundary turn, Rounds rounds) {
		return new TurnModel((model instanceof TurnModel earlier) ? earlier.model : model, adapter, turn, rounds);
	}

	@Override
	public ChatResponse call(Prompt prompt) {
		Call call = new Call(prompt, true);
		ChatResponse response;
		try {
			response = this.model.call(prompt);
		}
		catch (Throwable ex) {
			call.fail(ex);
			throw ex;
		}
		call.end(response);
		return response;
	}

	@Override
	public Flux<ChatResponse> stream(Prompt prompt) {
		Flux<ChatResponse> chunks = this.model.stream(prompt);
		return Flux.deferContextual((context) -> {
			Call call = new Call(prompt, false);
			Flux<ChatResponse> watched = chunks.doOnNext(call::chunk)
				.doOnError(call::fail)
				.doOnComplete(() -> call.end(null))
				.doOnCancel(call::cancel)
				.contextWrite((inner) -> LibraryStreamFollower.restoreRun(inner, this.turn));
			if (!Parents.isNoop(context.<ObservationView>getOrDefault(ObservationThreadLocalAccessor.KEY, null))) {
				return watched;
			}
			this.rounds.hidden = true;
			return watched
				.contextWrite((inner) -> inner.put(ObservationThreadLocalAccessor.KEY, this.turn.observation()));
		});
	}

	private final class Call {

		private final long startNanos = System.nanoTime();

		private final int exchangesBefore = TurnModel.this.rounds.exchanges.get();

		private final @Nullable Round roundBefore = TurnModel.this.rounds.latest;

		private final Prompt prompt;

		private final boolean blocking;

		/** The round made here for a model that observes nothing. */
		private @Nullable Round own;

		private boolean decided;

		Call(Prompt prompt, boolean blocking) {
			this.prompt = prompt;
			this.blocking = blocking;
		}

		void chunk(ChatResponse chunk) {
			try {
				Round round = round();
				if (round != null) {
					round.chunk(chunk);
				}
				if (round != null && round == this.own) {
					round.unaggregated(chunk);
				}
			}
			catch (RuntimeException | LinkageError ex) {
				TurnModel.this.adapter.fault(ex);
			}
		}

		void end(@Nullable ChatResponse response) {
			finish((round) -> {
				if (round == this.own) {
					round.complete(response);
				}
				else {
					// Here, so that it ends before the tools that it asked for begin.
					round.settle();
				}
			});
		}

		void fail(Throwable failure) {
			finish((round) -> {
				if (round == this.own) {
					round.fail(failure);
					round.stop();
				}
			});
		}

		/** At once, since an SDK may report the stream that it closes as complete. */
		void cancel() {
			finish(Round::stop);
		}

		private void finish(Consumer<Round> ending) {
			TurnModel.this.adapter.guard(() -> {
				Round round = round();
				if (round != null) {
					ending.accept(round);
				}
			});
		}

		private @Nullable Round round() {
			if (!this.decided) {
				decide();
			}
			Round latest = TurnModel.this.rounds.latest;
			return (this.own != null) ? this.own : (latest != this.roundBefore) ? latest : null;
		}

		private synchronized void decide() {
			if (this.decided) {
				return;
			}
			TurnModel outer = TurnModel.this;
			AtomicBoolean observed = OBSERVED.get(outer.model.getClass());
			if (outer.rounds.exchanges.get() != this.exchangesBefore) {
				observed.setRelease(true);
			}
			else if (!observed.get()) {
				ProviderBoundary provider = outer.turn.engine().provider(Providers.name(outer.model), null);
				provider.startedAt(this.startNanos);
				this.own = new Round(outer.adapter, provider, outer.turn, this.prompt, this.blocking, () -> null);
			}
			this.decided = true;
		}

	}

}
