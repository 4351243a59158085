package io.praval.internal.amqp;

import java.io.IOException;
import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutorService;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Return;
import com.rabbitmq.client.ShutdownSignalException;
import io.praval.internal.handoff.HandoffHeaders;
import io.praval.internal.handoff.Handoffs;
import io.praval.internal.handoff.Send;
import org.jspecify.annotations.Nullable;

import org.springframework.amqp.rabbit.connection.PublisherCallbackChannelImpl;

/**
 * A channel with publisher confirms, on which a handoff lasts until the broker has taken
 * or refused its message. The application's own callbacks see no difference.
 */
final class ConfirmingChannel extends PublisherCallbackChannelImpl {

	private static final ThreadLocal<@Nullable Slot> PUBLISHING = new ThreadLocal<>();

	private final NavigableMap<Long, Send> unconfirmed = new ConcurrentSkipListMap<>();

	ConfirmingChannel(Channel channel, ExecutorService executor) {
		super(channel, executor);
		channel.addConfirmListener((number, multiple) -> settle(number, multiple, null),
				(number, multiple) -> settle(number, multiple, "nack"));
		channel.addReturnListener(this::returned);
		channel.addShutdownListener((cause) -> settle(Long.MAX_VALUE, true, errorType(cause)));
	}

	/**
	 * Whether the message that this thread is publishing will be confirmed, ending the
	 * send.
	 */
	static boolean endsOnConfirm(Send send) {
		Slot slot = PUBLISHING.get();
		if (slot == null || slot.number() == 0) {
			return false;
		}
		slot.unconfirmed().put(slot.number(), send);
		return true;
	}

	@Override
	public void basicPublish(String exchange, String routingKey, boolean mandatory, AMQP.BasicProperties properties,
			byte[] body) throws IOException {
		PUBLISHING.set(new Slot(this.unconfirmed, getNextPublishSeqNo()));
		try {
			super.basicPublish(exchange, routingKey, mandatory, properties, body);
		}
		finally {
			PUBLISHING.remove();
		}
	}

	private void settle(long number, boolean multiple, @Nullable String errorType) {
		NavigableMap<Long, Send> settled = this.unconfirmed.subMap(multiple ? 0 : number, true, number, true);
		for (Map.Entry<Long, Send> entry = settled.pollFirstEntry(); entry != null; entry = settled.pollFirstEntry()) {
			if (errorType != null) {
				entry.getValue().refused(errorType);
			}
			else {
				entry.getValue().end(null);
			}
		}
	}

	/** The broker returns a message that no queue takes, and then confirms it. */
	private void returned(Return message) {
		HandoffHeaders headers = Handoffs.reader(HandoffPublishing.headers(message.getProperties()));
		this.unconfirmed.values()
			.stream()
			.filter((send) -> send.isOf(headers))
			.findFirst()
			.ifPresent((send) -> send.refused(String.valueOf(message.getReplyCode())));
	}

	private static String errorType(ShutdownSignalException cause) {
		if (cause.getReason() instanceof AMQP.Channel.Close close && close.getReplyCode() != AMQP.REPLY_SUCCESS) {
			return String.valueOf(close.getReplyCode());
		}
		return cause.getClass().getName();
	}

	/** Where a message waits for its confirm. The number is 0 if confirms are off. */
	private record Slot(Map<Long, Send> unconfirmed, long number) {
	}

}
