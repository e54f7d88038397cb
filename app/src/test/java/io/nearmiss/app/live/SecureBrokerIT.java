package io.nearmiss.app.live;

import static io.nearmiss.app.live.TestTopics.awaitThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.nearmiss.app.broker.EmbeddedBroker;
import io.nearmiss.app.cli.Main;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.EventType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The embedded broker behind SASL_SSL, with a certificate made for the occasion. */
@Tag("slow")
class SecureBrokerIT {
  private static final String PASSWORD = "sasl-s3cret";
  private static final String STORE_PASSWORD = "store-s3cret";
  private static final String LOGIN =
      "org.apache.kafka.common.security.plain.PlainLoginModule required username=\"monitor\" password=\"%s\"";
  private static final Path JDK = Path.of(System.getProperty("java.home"), "bin");

  @TempDir private static Path folder;
  private static Path store;
  private static EmbeddedBroker broker;

  @BeforeAll
  static void startBroker() throws Exception {
    store = folder.resolve("broker.p12");
    List<String> keytool = new ArrayList<>(List.of("" + JDK.resolve("keytool"), "-genkeypair"));
    keytool.addAll(List.of("-keyalg", "EC", "-dname", "CN=broker", "-ext", "san=ip:127.0.0.1"));
    keytool.addAll(List.of("-keystore", "" + store, "-storepass", STORE_PASSWORD));
    Process making = new ProcessBuilder(keytool).start();
    assertThat(making.waitFor()).isZero();

    broker =
        EmbeddedBroker.start(
            0,
            folder.resolve("data"),
            Map.of(
                "listener.security.protocol.map",
                "CLIENT:SASL_SSL,CONTROLLER:PLAINTEXT",
                "sasl.enabled.mechanisms",
                "PLAIN",
                "sasl.mechanism.inter.broker.protocol",
                "PLAIN",
                "listener.name.client.plain.sasl.jaas.config",
                LOGIN.formatted(PASSWORD) + " user_monitor=\"" + PASSWORD + "\";",
                "ssl.keystore.location",
                "" + store,
                "ssl.keystore.password",
                STORE_PASSWORD,
                "ssl.truststore.location",
                "" + store,
                "ssl.truststore.password",
                STORE_PASSWORD));
  }

  @AfterAll
  static void stopBroker() {
    broker.close();
  }

  @Test
  void theMonitorWorksAndShowsNoSecretInItsLogItsPagesOrItsState() throws Exception {
    Path config = config(PASSWORD, true);
    Path log = folder.resolve("run.log");
    Path said = folder.resolve("said.txt");
    Path state = folder.resolve("state");
    try (RegistryStandIn registry = new RegistryStandIn();
        TestTopics topics =
            new TestTopics(
                broker.bootstrap(),
                "--kafka-config",
                "" + config,
                "--schema-registry",
                registry.url())) {
      Process run =
          launch(
              log,
              said,
              topics.arguments("run", "--state", state, "--metrics-port", 0, "--exactly-once"));
      try {
        awaitThat(() -> read(said), text -> text.contains("Watching") || !run.isAlive());
        assertThat(read(said)).contains("Watching");
        topics.publish(Couples.of(0, 0, 10));
        assertThat(topics.awaitEvents(2))
            .extracting(Event::getType)
            .containsExactly(EventType.NEAR_MISS, EventType.ENDED);

        assertThat(flinkPages(read(log))).contains("encounter").doesNotContain("s3cret");
        assertThat(Metrics.fetch(Metrics.of(read(said)).address())).doesNotContain("s3cret");

        run.destroy();
        assertThat(run.waitFor(TestTopics.DEADLINE.toSeconds(), TimeUnit.SECONDS)).isTrue();
        assertThat(run.exitValue()).as(read(said)).isZero();
      } finally {
        run.destroyForcibly();
      }
    }
    assertThat(read(said)).contains("The state is saved").doesNotContain("s3cret");
    assertThat(read(log)).contains("sasl.jaas.config = [hidden]");
    assertThat(read(log).lines().filter(line -> line.contains("s3cret"))).isEmpty();
    try (var saved = Files.walk(state)) {
      assertThat(saved.filter(Files::isRegularFile))
          .noneMatch(file -> read(file).contains("s3cret"));
    }
  }

  @Test
  void aWrongPasswordAndAnUntrustedCertificateAreToldApart() throws IOException {
    assertThat(refusal(config("wrong-s3cret", true))).contains("does not let us in");
    assertThat(refusal(config(PASSWORD, false)))
        .contains("TLS handshake", "ssl.truststore.location");
  }

  private static String refusal(Path config) {
    Command events =
        Command.start("events", "--kafka", broker.bootstrap(), "--kafka-config", "" + config);
    assertThat(events.status()).isEqualTo(2);
    assertThat(events.err()).doesNotContain("s3cret");
    return events.err();
  }

  private static Path config(String password, boolean trusting) throws IOException {
    String trust =
        "ssl.truststore.location=%s\nssl.truststore.password=%s\n"
            .formatted(store.toString().replace('\\', '/'), STORE_PASSWORD);
    return Files.writeString(
        Files.createTempFile(folder, "client", ".properties"),
        "security.protocol=SASL_SSL\nsasl.mechanism=PLAIN\n"
            + ("sasl.jaas.config=" + LOGIN.formatted(password) + ";\n")
            + (trusting ? trust : "")
            + RegistryStandIn.CREDENTIALS);
  }

  private static Process launch(Path log, Path said, String... arguments) throws IOException {
    List<String> command = new ArrayList<>(List.of("" + JDK.resolve("java")));
    command.addAll(List.of("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"));
    command.add("-Dorg.slf4j.simpleLogger.defaultLogLevel=debug");
    command.add("-Dorg.slf4j.simpleLogger.logFile=" + log);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
    command.addAll(List.of(arguments));
    return new ProcessBuilder(command)
        .redirectErrorStream(true)
        .redirectOutput(said.toFile())
        .start();
  }

  /** What Flink's web pages are drawn from, at the address in its log, which must be loopback. */
  private static String flinkPages(String log) throws IOException {
    MatchResult listening =
        Pattern.compile("Rest endpoint listening at (127\\.0\\.0\\.1:\\d+)")
            .matcher(log)
            .results()
            .findFirst()
            .orElseThrow();
    String rest = "http://" + listening.group(1);
    String job =
        "/jobs/"
            + new ObjectMapper().readTree(Metrics.fetch(rest + "/jobs")).at("/jobs/0/id").asText();
    StringBuilder pages = new StringBuilder();
    for (String page :
        List.of(
            "", "/config", "/plan", "/exceptions", "/jobmanager/config", "/checkpoints/config")) {
      pages.append(Metrics.fetch(rest + job + page));
    }
    return pages
        + Metrics.fetch(rest + "/jobmanager/config")
        + Metrics.fetch(rest + "/jobmanager/environment");
  }

  private static String read(Path file) {
    try {
      return Files.readString(file, StandardCharsets.ISO_8859_1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
