package io.praval.internal.springai;

import java.util.List;

import io.praval.internal.Fields;
import io.praval.internal.boundary.Boundary;
import io.praval.internal.boundary.ModelBoundary;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Hooks;

import org.springframework.ai.chat.client.advisor.ChatModelCallAdvisor;
import org.springframework.ai.chat.client.advisor.ChatModelStreamAdvisor;
import org.springframework.ai.chat.client.advisor.api.Advisor;
import org.springframework.ai.chat.client.advisor.observation.AdvisorObservationContext;
import org.springframework.ai.chat.client.observation.ChatClientObservationContext;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.model.ChatModel;

/**
 * One request to a {@code ChatClient}, as the model boundary around its rounds and tools.
 */
final class Turn extends BoundaryTap {

	private final ChatClientObservationContext context;

	private final @Nullable Object conversation;

	private Turn(ModelBoundary boundary, ChatClientObservationContext context, @Nullable Object conversation) {
		super(boundary, !context.isStream());
		this.context = context;
		this.conversation = conversation;
	}

	static List<Translator<?>> starters(SpringAiAdapter adapter) {
		return List.of(new Translator<>(AdvisorObservationContext.class) {
			@Override
			Tap start(AdvisorObservationContext context, Boundary parent) {
				Rounds rounds = Rounds.ofTurn(parent);
				Tap tap = new Tap(parent, rounds != null && rounds.blocking);
				tap.quiet = rounds != null && rounds.quiet;
				return tap;
			}
		}, new Translator<>(ChatClientObservationContext.class) {
			@Override
			Tap start(ChatClientObservationContext context, Boundary parent) {
				return Turn.start(adapter, context, parent);
			}
		});
	}

	private static Turn start(SpringAiAdapter adapter, ChatClientObservationContext context, Boundary parent) {
		Object conversation = context.getRequest().context().get(ChatMemory.CONVERSATION_ID);
		Conversations.adopt(parent, conversation);
		ModelBoundary boundary = parent.engine().model();
		boundary.mode(context.isStream() ? "stream" : "chat");
		Rounds rounds = Rounds.forTurn(boundary, !context.isStream(), conversation);
		rounds.quiet = context.isStream() && !Hooks.isAutomaticContextPropagationEnabled()
				&& LibraryStreamFollower.areAllTheLibrarys(context.getAdvisors());
		for (Advisor advisor : context.getAdvisors()) {

			adapter.adoption.adopt(advisor);
			if (advisor instanceof ChatModelCallAdvisor || advisor instanceof ChatModelStreamAdvisor) {
				// These two are made anew for each request.
				Fields.replace(advisor, "chatModel", ChatModel.class,
						(model) -> TurnModel.of(model, adapter, boundary, rounds));
			}
		}
		start(boundary, parent, !context.isStream());
		if (context.isStream()) {
			LibraryStreamFollower.restoreParent(context, parent);
			Conversations.streaming(conversation, boundary);
		}
		Turn turn = new Turn(boundary, context, conversation);
		turn.quiet = rounds.quiet;
		return turn;
	}

	@Override
	void read() {
		if (!this.blocking) {
			Conversations.streamed(this.conversation, this.boundary);
			if (this.context.getResponse() == null) {
				this.boundary.cancel();
			}
		}
	}

}
