package io.nearmiss.job.kafka;

import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.pose.RecordSource;
import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.schemas.Pose;
import java.time.Duration;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.jspecify.annotations.Nullable;

/**
 * Writes poses to the pose topic, keyed by body, from one thread. A pose that the broker did not
 * take makes a later call throw {@link UnusableInputException}.
 */
public final class PosePublisher implements AutoCloseable {
  private static final RecordSource NOWHERE = RecordSource.inFile("", 0);
  private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(10);

  private final String topic;
  private final String bootstrap;
  private final PoseRecords records;
  private final KafkaProducer<byte[], byte[]> producer;

  private volatile @Nullable Exception failure;
  private boolean failureReported;
  private final Callback noteFailure =
      (metadata, exception) -> {
        if (exception != null && failure == null) {
          failure = exception;
        }
      };

  PosePublisher(KafkaConnection connection) {
    topic = connection.topics().poses().get(0);
    bootstrap = connection.bootstrap();
    records = new PoseRecords(connection);
    producer = connection.newProducer();
  }

  public void publish(Pose pose) {
    publish(ReceivedPose.of(pose, NOWHERE));
  }

  public void publish(ReceivedPose pose) {
    throwIfFailed();
    var unused = producer.send(records.of(pose), noteFailure);
  }

  /** Waits until the broker has every pose published so far. */
  public void flush() {
    producer.flush();
    throwIfFailed();
  }

  /** Sends what is left, even on a thread that was interrupted to make it stop. */
  @Override
  public void close() {
    boolean interrupted = Thread.interrupted();
    try {
      producer.close(CLOSE_TIMEOUT);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
    if (!failureReported) {
      throwIfFailed();
    }
  }

  private void throwIfFailed() {
    Exception cause = failure;
    if (cause != null) {
      failureReported = true;
      throw new UnusableInputException(
          "Kafka at %s did not take every pose for %s: %s"
              .formatted(bootstrap, topic, cause.getMessage()),
          cause);
    }
  }
}
