package io.nearmiss.app.notify;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.nearmiss.app.host.Ports;
import io.nearmiss.app.live.TestTopics;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;

/** A webhook on loopback that keeps what it takes, and can be made to refuse. */
public final class WebhookStandIn implements AutoCloseable {
  public static final String SECRET = "T0KEN-th4t-must-not-be-logged";

  private final HttpServer server;
  private final List<JsonNode> taken = new CopyOnWriteArrayList<>();
  private volatile int status = 200;
  private volatile String retryAfter = "0";

  public WebhookStandIn() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/" + SECRET, this::handle);
    server.start();
  }

  /** Writes the URL to a file, for {@code --webhook-file}. */
  public Path writeUrl(Path file) throws IOException {
    return Files.writeString(file, url() + "\n");
  }

  public String url() {
    return "http://%s:%d/%s".formatted(Ports.LOOPBACK, server.getAddress().getPort(), SECRET);
  }

  public void answer(int status, String retryAfter) {
    this.retryAfter = retryAfter;
    this.status = status;
  }

  public List<JsonNode> messages() {
    return List.copyOf(taken);
  }

  /** The alerts in messages of the JSON format. */
  public List<JsonNode> alerts() {
    List<JsonNode> alerts = new ArrayList<>();
    taken.forEach(message -> message.path("alerts").forEach(alerts::add));
    return alerts;
  }

  /** Waits for an alert that says this, and returns the first. */
  public JsonNode awaitAlert(String text) {
    Predicate<JsonNode> saysIt = alert -> alert.get("text").asText().contains(text);
    return TestTopics.awaitThat(this::alerts, all -> all.stream().anyMatch(saysIt)).stream()
        .filter(saysIt)
        .findFirst()
        .orElseThrow();
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private void handle(HttpExchange call) throws IOException {
    try (call) {
      JsonNode message = new ObjectMapper().readTree(call.getRequestBody());
      int answer = status;
      if (answer == 200) {
        taken.add(message);
      }
      call.getResponseHeaders().set("Retry-After", retryAfter);
      call.sendResponseHeaders(answer, -1);
    }
  }
}
