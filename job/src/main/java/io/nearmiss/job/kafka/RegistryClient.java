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
import java.util.HashMap;
import java.util.Map;
import javax.net.ssl.SSLContext;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.security.ssl.DefaultSslEngineFactory;
import org.jspecify.annotations.Nullable;

/**
 * Calls a schema registry over HTTP, with the credentials and key stores of Confluent's settings.
 */
final class RegistryClient implements Serializable {
  private static final long serialVersionUID = 1;
  private static final String PREFIX = "schema.registry.";
  private static final String CONTENT_TYPE = "application/vnd.schemaregistry.v1+json";
  private static final Duration TIMEOUT = Duration.ofSeconds(5);
  private static final ObjectMapper JSON = new ObjectMapper();

  record Reply(int status, JsonNode body) {}

  /** Free of credentials, and so fit for messages. */
  private final String url;

  /** The registry's own properties, without {@link #PREFIX}. */
  private final HashMap<String, String> settings = new HashMap<>();

  private transient @Nullable HttpClient client;

  RegistryClient(String address, Map<String, String> properties) {
    URI uri = parse(address.strip());
    String port = uri.getPort() < 0 ? "" : ":" + uri.getPort();
    url = uri.getScheme() + "://" + uri.getHost() + port + uri.getRawPath().replaceAll("/+$", "");
    properties.forEach(
        (name, value) -> {
          if (name.startsWith(PREFIX)) {
            settings.putIfAbsent(name.substring(PREFIX.length()), value);
          } else if (isOwnProperty(name)) {
            settings.put(name, value);
          }
        });
    if (uri.getUserInfo() != null) {
      settings.put("basic.auth.user.info", uri.getUserInfo());
    }
  }

  static boolean isOwnProperty(String name) {
    return name.startsWith(PREFIX)
        || name.startsWith("basic.auth.")
        || name.startsWith("bearer.auth.");
  }

  /** A GET, or a POST if there is a body. */
  Reply call(String path, @Nullable String body) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(url + path))
            .timeout(TIMEOUT)
            .header("Accept", CONTENT_TYPE + ", application/json");
    authorize(request);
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
      String advice =
          e instanceof javax.net.ssl.SSLException
              ? "schema.registry.ssl.truststore.location and schema.registry.ssl.keystore.location in the --kafka-config file"
              : "--schema-registry";
      throw new UnusableInputException(
          "the schema registry at %s does not answer (%s); check %s"
              .formatted(url, e.getClass().getSimpleName(), advice),
          e);
    }
  }

  UnusableInputException refusal(String what, Reply reply) {
    String advice =
        reply.status() == 401 || reply.status() == 403
            ? "put basic.auth.user.info=USER:PASSWORD, or bearer.auth.token=TOKEN, in the --kafka-config file"
                + (settings.containsKey("bearer.auth.issuer.endpoint.url")
                    ? "; nearmiss does not fetch tokens from an issuer"
                    : "")
            : reply.body().path("message").asText("check --schema-registry");
    return new UnusableInputException(
        "the schema registry at %s refused %s (HTTP %d): %s"
            .formatted(url, what, reply.status(), advice));
  }

  private void authorize(HttpRequest.Builder request) {
    String user = settings.get("basic.auth.user.info");
    if (user != null) {
      request.header(
          "Authorization", "Basic " + Base64.getEncoder().encodeToString(user.getBytes(UTF_8)));
    } else {
      header(request, "Authorization", "Bearer ", "bearer.auth.token");
      header(request, "target-sr-cluster", "", "bearer.auth.logical.cluster");
      header(request, "Confluent-Identity-Pool-Id", "", "bearer.auth.identity.pool.id");
    }
  }

  private void header(HttpRequest.Builder request, String name, String start, String setting) {
    String value = settings.get(setting);
    try {
      if (value != null) {
        request.header(name, start + value.strip());
      }
    } catch (IllegalArgumentException quotesTheValue) {
      throw new UnusableInputException(
          "--kafka-config: " + setting + " has a character that HTTP does not allow");
    }
  }

  private synchronized HttpClient client() {
    if (client == null) {
      HttpClient.Builder builder =
          HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).connectTimeout(TIMEOUT);
      if (settings.keySet().stream().anyMatch(name -> name.startsWith("ssl."))) {
        builder.sslContext(sslContext());
      }
      client = builder.build();
    }
    return client;
  }

  /** The settings have Kafka's own names and meanings, so its client reads them. */
  private SSLContext sslContext() {
    try (DefaultSslEngineFactory factory = new DefaultSslEngineFactory()) {
      factory.configure(new ConfigDef().withClientSslSupport().parse(settings));
      return factory.sslContext();
    } catch (KafkaException e) {
      throw new UnusableInputException("--kafka-config: schema.registry.ssl: " + e.getMessage());
    }
  }

  private static JsonNode jsonOrNothing(String text) {
    try {
      return JSON.readTree(text);
    } catch (IOException e) {
      return JSON.missingNode();
    }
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
}
