package io.praval.soak;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;

/**
 * An OTLP collector on loopback that can misbehave. It only counts spans.
 */
final class Collector implements AutoCloseable {

	final LongAdder spans = new LongAdder();

	volatile int status = 200;

	volatile Duration delay = Duration.ZERO;

	private HttpServer server;

	private final int port;

	Collector() throws IOException {
		this.server = listen(0);
		this.port = this.server.getAddress().getPort();
	}

	String endpoint() {
		return "http://127.0.0.1:" + this.port + "/v1/traces";
	}

	void restart() throws IOException {
		this.server = listen(this.port);
	}

	private HttpServer listen(int port) throws IOException {
		HttpServer started = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
		started.createContext("/v1/traces", this::receive);
		started.start();
		return started;
	}

	private void receive(HttpExchange exchange) throws IOException {
		try (exchange) {
			ExportTraceServiceRequest request = ExportTraceServiceRequest.parseFrom(exchange.getRequestBody());
			int answer = this.status;
			LockSupport.parkNanos(this.delay.toNanos());
			if (answer == 200) {
				request.getResourceSpansList()
					.forEach((resource) -> resource.getScopeSpansList()
						.forEach((scope) -> this.spans.add(scope.getSpansCount())));
			}
			exchange.sendResponseHeaders(answer, -1);
		}
	}

	@Override
	public void close() {
		this.server.stop(0);
	}

}
