package io.nearmiss.job.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.pose.Unusable;
import io.nearmiss.formats.decode.JsonPoseOptions;
import io.nearmiss.schemas.RejectionReason;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Against a loopback server that answers as the registries of other makers do. */
class SchemaRegistryTest {
  private static final InetSocketAddress ANY_PORT =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
  private static final String JSON_SCHEMA = "{\"schemaType\": \"JSON\", \"schema\": \"{}\"}";
  private static final byte[] POSE = "{\"time\":7,\"body\":\"a\",\"x\":1,\"y\":2}".getBytes(UTF_8);

  private final Map<String, String> routes = new ConcurrentHashMap<>();
  private final List<String> authorizations = new CopyOnWriteArrayList<>();
  private volatile boolean behindABrokenProxy;
  private HttpServer server;

  @BeforeEach
  void start() throws IOException {
    serve(HttpServer.create(ANY_PORT, 0));
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  @Test
  void anIdIsLookedUpInItsTopicsContextAndThenWithout() {
    routes.put("/schemas/ids/5?format=resolved&subject=east-value", JSON_SCHEMA);
    routes.put(
        "/schemas/ids/5?format=resolved", "{\"schemaType\": \"PROTOBUF\", \"schema\": \"\"}");
    PoseParser parser = parser("http", Map.of());

    assertThat(((ReceivedPose) parser.parse(framed("east", 5))).body()).isEqualTo("a");
    assertThat(((Unusable) parser.parse(framed("west", 5))).detail()).contains("is PROTOBUF");
  }

  @Test
  void aBare404ForAGuidRejectsTheRecordUnlessTheWholeRegistryIsGone() {
    ConsumerRecord<byte[], byte[]> read = new ConsumerRecord<>("poses", 0, 0, null, POSE);
    read.headers().add("__value_schema_id", ByteBuffer.allocate(17).put((byte) 1).array());

    assertThat(((Unusable) parser("http", Map.of()).parse(read)).detail()).contains("GUID");
    behindABrokenProxy = true;
    assertThatThrownBy(() -> parser("http", Map.of()).parse(read)).hasMessageContaining("HTTP 404");
  }

  @Test
  void junkThatStartsWithZeroCostsFewCalls() {
    PoseParser parser = parser("http", Map.of());
    for (int id = 1_000; id < 6_000; id++) {
      assertThat(((Unusable) parser.parse(framed("poses", id))).reason())
          .isEqualTo(RejectionReason.UNKNOWN_SCHEMA);
    }
    assertThat(authorizations).hasSizeBetween(1, 200);
  }

  @Test
  void aTokenIsSentAndATrustStoreIsUsed(@TempDir Path folder) throws Exception {
    Path store = folder.resolve("registry.p12");
    server.stop(0);
    HttpsServer secure = HttpsServer.create(ANY_PORT, 0);
    secure.setHttpsConfigurator(new HttpsConfigurator(selfSigned(store)));
    serve(secure);
    routes.put("/schemas/ids/5?format=resolved", JSON_SCHEMA);

    assertThatThrownBy(() -> parser("https", Map.of()).parse(framed("poses", 5)))
        .hasMessageContaining("schema.registry.ssl.truststore.location");
    Map<String, String> properties =
        Map.of(
            "bearer.auth.token", "t0ken",
            "schema.registry.ssl.truststore.location", store.toString(),
            "schema.registry.ssl.truststore.type", "PKCS12",
            "schema.registry.ssl.truststore.password", "secret");
    assertThat(parser("https", properties).parse(framed("poses", 5)))
        .isInstanceOf(ReceivedPose.class);
    assertThat(authorizations).containsOnly("Bearer t0ken");
  }

  private static SSLContext selfSigned(Path store) throws Exception {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
                "-keystore",
                store.toString()));
    command.addAll(
        List.of(
            "-genkeypair -keyalg EC -dname CN=registry -ext san=ip:127.0.0.1 -storepass secret"
                .split(" ")));
    assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
    char[] password = "secret".toCharArray();
    KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    keys.init(KeyStore.getInstance(store.toFile(), password), password);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(keys.getKeyManagers(), null, null);
    return context;
  }

  private void serve(HttpServer made) {
    server = made;
    server.createContext("/", this::answer);
    server.start();
  }

  private void answer(HttpExchange exchange) throws IOException {
    authorizations.add(String.valueOf(exchange.getRequestHeaders().getFirst("Authorization")));
    String asked = exchange.getRequestURI().toString();
    String missing =
        asked.startsWith("/schemas/ids/") && !behindABrokenProxy
            ? "{\"error_code\": 40403}"
            : "Not Found";
    byte[] body = routes.getOrDefault(asked, missing).getBytes(UTF_8);
    try (exchange) {
      exchange.sendResponseHeaders(routes.containsKey(asked) ? 200 : 404, body.length);
      exchange.getResponseBody().write(body);
    }
  }

  private PoseParser parser(String scheme, Map<String, String> properties) {
    SchemaRegistry registry =
        SchemaRegistry.of(scheme + "://127.0.0.1:" + server.getAddress().getPort(), properties);
    return new PoseParser(
        new KafkaConnection(Map.of(), new Topics("", List.of()), registry, List.of()),
        new JsonPoseOptions().decoder(null));
  }

  private static ConsumerRecord<byte[], byte[]> framed(String topic, int id) {
    byte[] value = ByteBuffer.allocate(5 + POSE.length).put((byte) 0).putInt(id).put(POSE).array();
    return new ConsumerRecord<>(topic, 0, 0, null, value);
  }
}
