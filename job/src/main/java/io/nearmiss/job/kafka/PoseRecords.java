package io.nearmiss.job.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.pose.RecordSource;
import io.nearmiss.core.pose.Unusable;
import io.nearmiss.core.text.Micros;
import io.nearmiss.formats.avro.Framing;
import io.nearmiss.formats.avro.PoseBinary;
import io.nearmiss.schemas.Pose;
import io.nearmiss.schemas.Rejection;
import io.nearmiss.schemas.WireFormat;
import java.util.Arrays;
import java.util.Objects;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/**
 * Makes records for the first pose topic, keyed by body. One per thread.
 *
 * <p>A message that a bridge could make no pose of goes there too, with the reason in a header. The
 * monitor then counts and reports it like any other, and can name a body that never gives a pose.
 */
public final class PoseRecords {
  private static final String REJECTION_HEADER = "nearmiss.rejection";
  private static final int MOST_REJECTED_BYTES = 4_096;
  private static final int LONGEST_DETAIL = 1_000;
  private static final RecordSource NOWHERE = RecordSource.inFile("", 0);

  private final String topic;
  private final Framing framing;
  private final PoseBinary binary = new PoseBinary();

  public PoseRecords(KafkaConnection kafka) {
    topic = kafka.topics().poses().get(0);
    framing = kafka.framing(topic, Pose.getClassSchema());
  }

  public ProducerRecord<byte[], byte[]> of(Reading reading) {
    if (reading instanceof ReceivedPose pose) {
      byte[] key = pose.body().getBytes(UTF_8);
      return new ProducerRecord<>(topic, key, binary.encode(framing, pose, key));
    }
    Unusable fault = (Unusable) reading;
    byte[] message = Objects.requireNonNullElse(fault.source().value(), new byte[0]);
    ProducerRecord<byte[], byte[]> record =
        new ProducerRecord<>(
            topic,
            fault.body() == null ? fault.source().key() : fault.body().getBytes(UTF_8),
            Arrays.copyOf(message, Math.min(message.length, MOST_REJECTED_BYTES)));
    String detail = fault.detail().substring(0, Math.min(fault.detail().length(), LONGEST_DETAIL));
    Rejection reason =
        new Unusable(NOWHERE, fault.reason(), detail, fault.body(), fault.time()).toRejection();
    record.headers().add(REJECTION_HEADER, WireFormat.REJECTIONS.encode(reason));
    return record;
  }

  /** The reason that a bridge gave for this record, or null if it gave none. */
  static @Nullable Unusable rejectionIn(ConsumerRecord<?, ?> read, RecordSource source) {
    Header header = read.headers().lastHeader(REJECTION_HEADER);
    if (header == null || header.value() == null) {
      return null;
    }
    Rejection given = WireFormat.REJECTIONS.decode(header.value());
    Long time = given.getTime() == null ? null : Micros.of(given.getTime());
    return new Unusable(source, given.getReason(), given.getDetail(), given.getBody(), time);
  }
}
