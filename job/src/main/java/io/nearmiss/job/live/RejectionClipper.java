package io.nearmiss.job.live;

import io.nearmiss.job.kafka.PoseParser;
import io.nearmiss.job.live.TopicRecords.Bytes;
import io.nearmiss.schemas.Rejection;
import java.io.Serializable;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a rejection down to what its topic takes. One that did not fit would fail the job on every
 * restart, so anyone who can send a pose could stop the monitor.
 *
 * @param encoder gives a rejection's bytes
 * @param limit the most bytes in a batch of one record
 */
record RejectionClipper(Bytes<Rejection> encoder, int limit) implements Serializable {
  private static final int MOST_KEY_BYTES = 4096;
  private static final int MOST_CHARACTERS = 1000;

  /** Kafka's framing of a batch and a record. */
  private static final int FRAMING_BYTES = 128;

  /** Empty where the rejected record had none, since a compacted topic refuses a missing key. */
  byte[] key(Rejection rejection) {
    ByteBuffer key = clipped(rejection.getKey(), Math.min(MOST_KEY_BYTES, limit / 8));
    byte[] bytes = new byte[key == null ? 0 : key.remaining()];
    if (key != null) {
      key.get(bytes);
    }
    return bytes;
  }

  byte[] value(Rejection rejection) {
    int room = limit - FRAMING_BYTES - key(rejection).length;
    for (int most = PoseParser.MAX_RECORD_BYTES; ; most /= 2) {
      byte[] bytes = encoder.of(clipped(rejection, most));
      if (bytes.length <= room || most == 0) {
        return bytes;
      }
    }
  }

  private static Rejection clipped(Rejection whole, int most) {
    ByteBuffer value = whole.getValue();
    int characters = Math.min(most, MOST_CHARACTERS);
    return new Rejection(
        whole.getReason(),
        clipped(whole.getDetail(), characters),
        whole.getSource(),
        whole.getPartition(),
        whole.getPosition(),
        whole.getBody() == null ? null : clipped(whole.getBody(), characters),
        whole.getTime(),
        clipped(whole.getKey(), Math.min(most, MOST_KEY_BYTES)),
        clipped(value, most),
        value != null && value.remaining() > most);
  }

  private static String clipped(String text, int most) {
    return text.length() <= most ? text : text.substring(0, most) + "...";
  }

  private static @Nullable ByteBuffer clipped(@Nullable ByteBuffer bytes, int most) {
    return bytes == null ? null : bytes.slice(bytes.position(), Math.min(bytes.remaining(), most));
  }
}
