package io.nearmiss.app.bridge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nearmiss.app.live.TestTopics;
import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.pose.RecordSource;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.producer.MockProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The way into a Kafka that confirms a record only when the test says so. */
class ForwarderTest {
  private final MockProducer<byte[], byte[]> kafka =
      new MockProducer<>(false, null, new ByteArraySerializer(), new ByteArraySerializer());

  /** Each record counts for 1,000 bytes, so ten fill it. */
  private final KafkaBuffer buffer = new KafkaBuffer(kafka, 10_000);

  private final Forwarder forwarder =
      new Forwarder(
          pose ->
              new ProducerRecord<>("poses", 0, ((ReceivedPose) pose).time(), null, new byte[800]),
          buffer,
          new PrintWriter(new StringWriter()));

  @AfterEach
  void close() {
    kafka.flush();
    buffer.close();
  }

  @Test
  void acknowledgesAMessageOnlyOnceKafkaHasAllItsPoses() {
    AtomicInteger acknowledged = new AtomicInteger();
    forwarder.deliver(List.of(pose(1), pose(2)), acknowledged::incrementAndGet);
    awaitSent(2);

    kafka.completeNext();
    assertThat(acknowledged).hasValue(0);
    kafka.completeNext();
    assertThat(acknowledged).hasValue(1);
  }

  @Test
  void aFullBufferDropsAndCountsWhatNobodyWouldSendAgain() {
    for (int time = 0; time < 25; time++) {
      forwarder.offer(List.of(pose(time)));
    }
    forwarder.deliver(List.of(pose(25)), () -> {});
    awaitSent(11);
    assertThat(buffer.isStuckFor(Duration.ZERO)).isTrue();
    kafka.flush();
    forwarder.offer(List.of(pose(26)));
    awaitSent(12);

    assertThat(kafka.history())
        .extracting(record -> record.timestamp().intValue())
        .containsExactly(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 25, 26);
    assertThat(forwarder.summary()).contains("Dropped: 15.", "Not in Kafka at the end: 1.");
  }

  @Test
  void aRefusedPoseEndsTheBridgeAndIsNotAcknowledged() {
    AtomicInteger acknowledged = new AtomicInteger();
    forwarder.deliver(List.of(pose(1)), acknowledged::incrementAndGet);
    awaitSent(1);
    kafka.errorNext(new TopicAuthorizationException("no right to write"));

    assertThatThrownBy(buffer::requireSound).hasMessageContaining("no right to write");
    assertThat(acknowledged).hasValue(0);
  }

  private void awaitSent(int records) {
    TestTopics.awaitThat(kafka::history, sent -> sent.size() == records);
  }

  private static Reading pose(long time) {
    return new ReceivedPose(
        time, "amr", 0, 0, 0, 0, 0, 0, 1, "", "", "", RecordSource.inFile("test", 0));
  }
}
