package io.nearmiss.job.kafka;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nearmiss.core.text.UnusableInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class KafkaOptionsTest {
  @TempDir private Path folder;

  @Test
  void namesTheTopics() {
    Topics usual = options().connection().topics();
    Topics chosen = options("--topic-prefix", "east.", "--pose-topic", "a,b").connection().topics();

    assertThat(usual.poses()).containsExactly("nearmiss.poses");
    assertThat(List.of(chosen.events(), chosen.status(), chosen.rejected()))
        .containsExactly("east.events", "east.status", "east.rejected");
    assertThat(chosen.poses()).containsExactly("a", "b");
  }

  @Test
  void refusesTopicsThatCannotWork() {
    assertThatThrownBy(() -> options("--topic-prefix", "east/").connection())
        .hasMessageStartingWith("--topic-prefix: ");
    assertThatThrownBy(() -> options("--pose-topic", "nearmiss.rejected").connection())
        .hasMessageContaining("own outputs");
  }

  @Test
  void readsPropertiesAsEditorsSaveThem() throws IOException {
    String text = "bootstrap.servers=east:1\r\nlinger.ms=50\r\nssl.key.password=é\r\n";
    for (byte[] saved : List.of(("\uFEFF" + text).getBytes(UTF_8), text.getBytes(UTF_16))) {
      Path file = Files.write(folder.resolve("client.properties"), saved);

      KafkaConnection kafka = options("--kafka-config", "" + file).connection();
      assertThat(kafka.bootstrap()).isEqualTo("east:1");
      assertThat(kafka.producerProperties())
          .containsEntry("linger.ms", "50")
          .containsEntry("ssl.key.password", "é");
      assertThat(options("--kafka-config", "" + file, "--kafka", "west:2").connection().bootstrap())
          .isEqualTo("west:2");
    }
  }

  @Test
  void noMessageQuotesAPassword() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("client.properties"),
            """
            security.protocol=SASL_PLAINTEXT
            sasl.mechanism=PLAIN
            sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required \
            username=me password=open sesame;
            """);

    // Both are refused before any connection is tried.
    assertThatThrownBy(options("--kafka", "127.0.0.1:1", "--kafka-config", "" + file)::connect)
        .isInstanceOf(UnusableInputException.class)
        .hasMessageContaining("sasl.jaas.config")
        .hasMessageNotContaining("sesame")
        .hasNoCause();
    assertThatThrownBy(options("--schema-registry", "http://me:open sesame@localhost")::connection)
        .hasMessageNotContaining("sesame")
        .hasNoCause();
  }

  @Test
  void namesTheOptionAtFault() {
    assertThatThrownBy(options("--kafka", "no-port")::connect).hasMessageStartingWith("--kafka: ");
    assertThatThrownBy(options("--kafka-config", "" + folder.resolve("none"))::connection)
        .hasMessageStartingWith("--kafka-config: there is no file");
  }

  private static KafkaOptions options(String... arguments) {
    return CommandLine.populateCommand(new KafkaOptions(), arguments);
  }
}
