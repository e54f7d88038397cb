package io.nearmiss.app.bridge;

import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.pose.Unusable;
import io.nearmiss.core.text.Counts;
import io.nearmiss.core.text.Printable;
import io.nearmiss.schemas.RejectionReason;
import java.io.PrintWriter;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Where the sources hand in what they read. It keeps the counts, and is thread-safe. */
final class Forwarder {
  private final Function<Reading, ProducerRecord<byte[], byte[]>> records;
  private final KafkaBuffer buffer;
  private final PrintWriter err;
  private final Set<RejectionReason> explained = EnumSet.noneOf(RejectionReason.class);
  private long poses;
  private long unusable;
  private long passedOver;
  private long dropped;

  Forwarder(
      Function<Reading, ProducerRecord<byte[], byte[]>> records,
      KafkaBuffer buffer,
      PrintWriter err) {
    this.records = records;
    this.buffer = buffer;
    this.err = err;
  }

  /** For a message that nobody would send again. It is dropped if the buffer is full. */
  synchronized void offer(List<Reading> readings) {
    if (buffer.isFull()) {
      dropped += readings.size();
    } else {
      deliver(readings, () -> {});
    }
  }

  /**
   * For a message whose sender waits for an acknowledgement. It is never dropped: the sender's own
   * limit on unacknowledged messages bounds these.
   */
  synchronized void deliver(List<Reading> readings, Runnable acknowledge) {
    readings.forEach(this::count);
    buffer.add(readings.stream().map(records).toList(), acknowledge);
  }

  /** Counts a message that is not meant to hold a fresh pose. */
  synchronized void passOver() {
    passedOver++;
  }

  synchronized long dropped() {
    return dropped;
  }

  synchronized String summary() {
    return "The bridge read %s. Unusable: %s. Passed over: %s. Dropped: %s. Not in Kafka at the end: %s."
        .formatted(
            Counts.count(poses, "pose", "poses"),
            Counts.count(unusable),
            Counts.count(passedOver),
            Counts.count(dropped),
            Counts.count(buffer.held()));
  }

  private void count(Reading reading) {
    if (reading instanceof Unusable fault) {
      unusable++;
      if (explained.add(fault.reason())) {
        err.println(
            Printable.of(
                "warning: a message from %s gives no pose (%s): %s"
                    .formatted(fault.source().name(), fault.reason(), fault.detail())));
      }
    } else if (poses++ == 0) {
      err.println(
          Printable.of(
              "The first pose is of %s, from %s."
                  .formatted(((ReceivedPose) reading).body(), reading.source().name())));
    }
  }
}
