package io.nearmiss.app.faults;

import static io.nearmiss.app.host.Ports.LOOPBACK;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Keeps the latest metrics that each of Flink's processes has pushed, in Prometheus's text. */
final class PushGateway implements AutoCloseable {
  private final Map<String, String> latestBySender = new ConcurrentHashMap<>();
  private final HttpServer server;

  PushGateway() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::take);
    server.start();
  }

  String url() {
    return "http://" + LOOPBACK + ":" + server.getAddress().getPort();
  }

  /** The lines of a job's series whose names hold this text. */
  List<String> samples(String job, String name) {
    return latestBySender.values().stream()
        .flatMap(String::lines)
        .filter(line -> line.contains(job) && line.substring(0, line.indexOf('{')).contains(name))
        .toList();
  }

  double sum(String job, String name) {
    return samples(job, name).stream()
        .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
        .sum();
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private void take(HttpExchange push) throws IOException {
    try (push) {
      latestBySender.put(
          push.getRequestURI().getPath(), new String(push.getRequestBody().readAllBytes(), UTF_8));
      push.sendResponseHeaders(HttpURLConnection.HTTP_ACCEPTED, -1);
    }
  }
}
