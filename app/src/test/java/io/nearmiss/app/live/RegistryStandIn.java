package io.nearmiss.app.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** The schema registry's documented REST calls, behind basic authentication, on loopback. */
final class RegistryStandIn implements AutoCloseable {
  static final int FORBIDDEN_ID = 403;

  /** Answered as registries do that have no route for GUIDs. */
  static final int UNROUTED_ID = 404;

  static final String PASSWORD = "registry-s3cret";
  static final String CREDENTIALS = "basic.auth.user.info=monitor:" + PASSWORD + "\n";
  private static final String CONTENT_TYPE = "application/vnd.schemaregistry.v1+json";
  private static final ObjectMapper JSON = new ObjectMapper();

  private final HttpServer server;
  private final List<String> schemas = new CopyOnWriteArrayList<>();
  final Set<String> subjects = ConcurrentHashMap.newKeySet();
  volatile boolean failing;

  RegistryStandIn() {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new IllegalStateException(e);
    }
    server.createContext("/", this::answer);
    server.start();
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  /** Returns the schema's id. Its GUID is {@code new UUID(0, id)}. */
  synchronized int add(String schema) {
    if (!schemas.contains(schema)) {
      schemas.add(schema);
    }
    return schemas.indexOf(schema) + 1;
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private void answer(HttpExchange exchange) throws IOException {
    String expected = Base64.getEncoder().encodeToString(("monitor:" + PASSWORD).getBytes(UTF_8));
    String[] path = exchange.getRequestURI().getPath().split("/", -1);
    if (!("Basic " + expected).equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
      reply(exchange, 401, Map.of("error_code", 401, "message", "Unauthorized"));
    } else if (failing) {
      reply(exchange, 500, Map.of("error_code", 50001, "message", "the store is down"));
    } else if (path[1].equals("schemas")) {
      long id =
          path[2].equals("ids")
              ? Long.parseLong(path[3])
              : UUID.fromString(path[3]).getLeastSignificantBits();
      if (id == FORBIDDEN_ID) {
        reply(exchange, 403, Map.of("error_code", 40301, "message", "User is denied"));
      } else if (id == UNROUTED_ID) {
        exchange.sendResponseHeaders(404, -1);
        exchange.close();
      } else if (id >= 1 && id <= schemas.size()) {
        reply(exchange, 200, Map.of("schema", schemas.get((int) id - 1)));
      } else {
        reply(exchange, 404, Map.of("error_code", 40403, "message", "Schema not found"));
      }
    } else if (!CONTENT_TYPE.equals(exchange.getRequestHeaders().getFirst("Content-Type"))) {
      reply(exchange, 415, Map.of("error_code", 415, "message", "Unsupported Media Type"));
    } else if (path.length == 4 || subjects.contains(path[2])) {
      subjects.add(path[2]);
      String schema = JSON.readTree(exchange.getRequestBody()).path("schema").textValue();
      reply(exchange, 200, Map.of("id", add(schema)));
    } else {
      reply(exchange, 404, Map.of("error_code", 40401, "message", "Subject not found"));
    }
  }

  private static void reply(HttpExchange exchange, int status, Object body) throws IOException {
    byte[] bytes = JSON.writeValueAsBytes(body);
    exchange.getResponseHeaders().set("Content-Type", CONTENT_TYPE);
    exchange.sendResponseHeaders(status, bytes.length);
    try (exchange) {
      exchange.getResponseBody().write(bytes);
    }
  }
}
