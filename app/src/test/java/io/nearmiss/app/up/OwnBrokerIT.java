package io.nearmiss.app.up;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nearmiss.app.broker.EmbeddedBroker;
import io.nearmiss.app.live.TestTopics;
import io.nearmiss.job.kafka.Topics;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OwnBrokerIT {
  @TempDir Path folder;

  @Test
  @Tag("slow")
  void dropsTheOldestRecordsToStayWithinItsSize() {
    long bound = OwnBroker.bytes("100MB");
    byte[] noise = new byte[100_000];
    new Random(1).nextBytes(noise);
    try (EmbeddedBroker broker = OwnBroker.start(0, folder, bound);
        TestTopics topics = new TestTopics(broker.bootstrap())) {
      Topics names = topics.kafka().topics();
      List<String> all =
          List.of(topics.poseTopic(), names.events(), names.status(), names.rejected());
      topics.send(
          IntStream.range(0, 2_400)
              .mapToObj(i -> new ProducerRecord<>(all.get(i % 4), ("" + i).getBytes(UTF_8), noise))
              .toList());

      TestTopics.awaitThat(() -> recordBytes(folder.toFile()), bytes -> bytes < bound * 7 / 8);
      assertThat(topics.records(names.rejected()))
          .extracting(record -> new String(record.key(), UTF_8))
          .contains("2399")
          .doesNotContain("3");
    }
  }

  @Test
  void readsASize() {
    assertThat(OwnBroker.bytes("1.5gb")).isEqualTo(1_500_000_000L);
    for (String wrong : List.of("99MB", "10", "-1GB", "lots")) {
      assertThatThrownBy(() -> OwnBroker.bytes(wrong)).hasMessageContainingAll("--max-disk", wrong);
    }
  }

  /** Index files are sparse, so their length is not what they take. Files go while it counts. */
  private static long recordBytes(File file) {
    File[] children = file.listFiles();
    if (children != null) {
      return Stream.of(children).mapToLong(OwnBrokerIT::recordBytes).sum();
    }
    return file.getName().contains(".log") ? file.length() : 0;
  }
}
