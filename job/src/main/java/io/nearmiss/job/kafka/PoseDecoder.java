package io.nearmiss.job.kafka;

import io.nearmiss.core.pose.Admission;
import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.text.Durations;
import io.nearmiss.formats.decode.JsonPoseOptions;
import io.nearmiss.schemas.RejectionReason;
import java.time.Duration;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.record.TimestampType;

/**
 * Turns a record of a pose topic into an admitted pose, or the reason why there is none. It throws
 * only when the schema registry cannot be asked. One per thread.
 */
public final class PoseDecoder {
  /** How far a pose's time may be ahead of its arrival, unless the user says otherwise. */
  public static final Duration DEFAULT_MAX_AHEAD = Duration.ofSeconds(10);

  private static final long MINUTE_MILLIS = 60_000;
  private static final long MILLIS_IN_2001 = 1_000_000_000_000L;

  private final PoseParser parser;
  private final Admission admission;
  private final long maxAhead;

  public PoseDecoder(KafkaConnection kafka, JsonPoseOptions json, Scene scene) {
    this(kafka, json, scene, DEFAULT_MAX_AHEAD);
  }

  public PoseDecoder(KafkaConnection kafka, JsonPoseOptions json, Scene scene, Duration maxAhead) {
    this.parser = new PoseParser(kafka, json.decoder(scene.origin()));
    this.admission = new Admission(scene);
    this.maxAhead = Durations.micros(maxAhead);
  }

  /**
   * When a record arrived, in milliseconds: by the broker's clock if the topic keeps it, else now.
   * A producer's timestamp comes from the same clock as its pose, and proves nothing.
   */
  public static long arrival(ConsumerRecord<?, ?> read) {
    return isStampedByBroker(read) ? read.timestamp() : System.currentTimeMillis();
  }

  public static boolean isStampedByBroker(ConsumerRecord<?, ?> read) {
    return read.timestampType() == TimestampType.LOG_APPEND_TIME;
  }

  public Reading decode(ConsumerRecord<byte[], byte[]> read) {
    Reading reading = admission.admit(admission.correctClock(parser.parse(read)));
    if (reading instanceof ReceivedPose pose) {
      // Such a fleet's event time would crawl, and the stages would hold every pose for an hour.
      if (Math.abs(pose.time() - read.timestamp()) < MINUTE_MILLIS
          && read.timestamp() > MILLIS_IN_2001) {
        return pose.reject(
            RejectionReason.TOO_FAR,
            "its time is a thousand times too small: it is the present in the wrong unit. An Avro pose's time is in microseconds, not milliseconds");
      }
      long ahead = pose.time() - arrival(read) * 1_000;
      if (ahead > maxAhead) {
        return pose.reject(
            RejectionReason.FUTURE,
            "its time is %s ahead of the %s clock; set the body's clock or clock_offsets, or raise --max-ahead (%s)"
                .formatted(
                    Durations.format(ahead),
                    isStampedByBroker(read) ? "broker's" : "monitor's",
                    Durations.format(maxAhead)));
      }
    }
    return reading;
  }
}
