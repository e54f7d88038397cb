package io.nearmiss.job.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.nearmiss.core.text.UnusableInputException;
import java.io.IOException;
import java.io.Serializable;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * The few calls of Confluent's schema registry that nearmiss needs. A registry that does not answer
 * gives {@link UnusableInputException}, and never "no such schema": an outage must not cost poses.
 */
final class SchemaRegistry implements Serializable {
  private static final long serialVersionUID = 1;
  private static final String CONTENT_TYPE = "application/vnd.schemaregistry.v1+json";
  private static final Duration TIMEOUT = Duration.ofSeconds(5);
  private static final Duration MEMORY_OF_A_MISS = Duration.ofSeconds(2);
  private static final int MAX_REMEMBERED = 10_000;

  /** 403 too: one record that names a schema which we may not read must not stop the job. */
  private static final Set<Integer> NO_SUCH_SCHEMA = Set.of(400, 403, 404, 422);

  private static final ObjectMapper JSON = new ObjectMapper();

  private record Answer(Optional<Schema> schema, long askedAt) {}

  private record Reply(int status, JsonNode body) {}

  /** Free of credentials, and so fit for messages. */
  private final String url;

  private final @Nullable String authorization;
  private final transient Map<String, Answer> answers = new ConcurrentHashMap<>();
  private transient @Nullable HttpClient client;

  private SchemaRegistry(String url, @Nullable String authorization) {
    this.url = url;
    this.authorization = authorization;
  }

  /** The registry that the option or, under Confluent's names, the properties give, if any. */
  static @Nullable SchemaRegistry of(@Nullable String option, Map<String, String> properties) {
    String given = option != null ? option : properties.get("schema.registry.url");
    if (given == null) {
      return null;
    }
    URI uri = parse(given.strip());
    String user = uri.getUserInfo();
    if (user == null) {
      user =
          properties.getOrDefault(
              "basic.auth.user.info", properties.get("schema.registry.basic.auth.user.info"));
    }
    String port = uri.getPort() < 0 ? "" : ":" + uri.getPort();
    return new SchemaRegistry(
        uri.getScheme() + "://" + uri.getHost() + port + uri.getRawPath().replaceAll("/+$", ""),
        user == null ? null : "Basic " + Base64.getEncoder().encodeToString(user.getBytes(UTF_8)));
  }

  static boolean isOwnProperty(String name) {
    return name.startsWith("schema.registry.") || name.startsWith("basic.auth.");
  }

  /** Fails unless the registry answers and lets us in. */
  void check() {
    schema(1);
    answers.clear(); // That id may be about to be given out.
  }

  Optional<Schema> schema(int id) {
    return id < 0 ? Optional.empty() : schemaAt("/schemas/ids/" + id);
  }

  Optional<Schema> schema(UUID guid) {
    return schemaAt("/schemas/guids/" + guid);
  }

  /**
   * Returns the schema's id, registering it only if the subject lacks it: that needs more rights.
   */
  int register(String subject, Schema schema) {
    String body = JSON.createObjectNode().put("schema", schema.toString()).toString();
    Reply reply = call("/subjects/" + subject, body);
    if (reply.status() == 404) {
      reply = call("/subjects/" + subject + "/versions", body);
    }
    if (reply.status() != 200 || !reply.body().path("id").isInt()) {
      throw refusal("to register the schema of " + subject, reply);
    }
    return reply.body().path("id").intValue();
  }

  private Optional<Schema> schemaAt(String path) {
    Answer known = answers.get(path);
    long now = System.nanoTime();
    if (known != null
        && (known.schema().isPresent() || now - known.askedAt() < MEMORY_OF_A_MISS.toNanos())) {
      return known.schema();
    }
    Reply reply = call(path, null);
    boolean found = reply.status() == 200 && reply.body().path("schema").isTextual();
    // A proxy's or another server's 404 carries no error code, and says nothing about the schema.
    boolean missing = NO_SUCH_SCHEMA.contains(reply.status()) && reply.body().has("error_code");
    if (!found && !missing) {
      throw refusal("to give " + path, reply);
    }
    if (answers.size() >= MAX_REMEMBERED) {
      answers.clear();
    }
    Optional<Schema> schema = found ? avro(reply.body()) : Optional.empty();
    answers.put(path, new Answer(schema, now));
    return schema;
  }

  /** Registries hold Protobuf and JSON schemas too. */
  private static Optional<Schema> avro(JsonNode reply) {
    try {
      return Optional.of(new Schema.Parser().parse(reply.path("schema").textValue()));
    } catch (AvroRuntimeException e) {
      return Optional.empty();
    }
  }

  private Reply call(String path, @Nullable String body) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(url + path))
            .timeout(TIMEOUT)
            .header("Accept", CONTENT_TYPE + ", application/json");
    if (authorization != null) {
      request.header("Authorization", authorization);
    }
    if (body != null) {
      request.header("Content-Type", CONTENT_TYPE).POST(HttpRequest.BodyPublishers.ofString(body));
    }
    try {
      HttpResponse<String> response =
          client().send(request.build(), HttpResponse.BodyHandlers.ofString());
      return new Reply(response.statusCode(), jsonOrNothing(response.body()));
    } catch (IOException | InterruptedException e) {
      if (e instanceof InterruptedException) {
        Thread.currentThread().interrupt();
      }
      throw new UnusableInputException(
          "the schema registry at %s does not answer (%s); check --schema-registry"
              .formatted(url, e.getClass().getSimpleName()),
          e);
    }
  }

  private synchronized HttpClient client() {
    if (client == null) {
      client =
          HttpClient.newBuilder()
              .version(HttpClient.Version.HTTP_1_1)
              .connectTimeout(TIMEOUT)
              .build();
    }
    return client;
  }

  private static JsonNode jsonOrNothing(String text) {
    try {
      return JSON.readTree(text);
    } catch (IOException e) {
      return JSON.missingNode();
    }
  }

  private UnusableInputException refusal(String what, Reply reply) {
    String advice =
        reply.status() == 401 || reply.status() == 403
            ? "put basic.auth.user.info=USER:PASSWORD in the --kafka-config file"
            : reply.body().path("message").asText("check --schema-registry");
    return new UnusableInputException(
        "the schema registry at %s refused %s (HTTP %d): %s"
            .formatted(url, what, reply.status(), advice));
  }

  /** Never quotes the address, which may hold a password. */
  private static URI parse(String url) {
    String advice = "--schema-registry must be an address such as http://localhost:8081";
    try {
      URI uri = new URI(url);
      if (uri.getHost() == null || !url.matches("(?i)https?://.*")) {
        throw new UnusableInputException(advice);
      }
      return uri;
    } catch (URISyntaxException quotesTheAddress) {
      throw new UnusableInputException(advice);
    }
  }

  /** Gives the copy that Flink ships to a task its own cache. */
  private Object readResolve() {
    return new SchemaRegistry(url, authorization);
  }
}
