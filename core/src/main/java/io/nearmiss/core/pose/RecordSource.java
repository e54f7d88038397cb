package io.nearmiss.core.pose;

import io.nearmiss.schemas.Rejection;
import io.nearmiss.schemas.RejectionReason;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Where a record came from, carried along so that any stage can reject it whole.
 *
 * @param name the topic or file
 * @param partition the topic's partition, or {@link #NO_PARTITION}
 * @param position the offset, or the line or record number
 * @param arrival when the broker took the record, in microseconds, or {@link #NO_ARRIVAL}
 */
@SuppressWarnings("ArrayRecordComponent") // The bytes are Kafka's own, and are never compared.
public record RecordSource(
    String name,
    int partition,
    long position,
    byte @Nullable [] key,
    byte @Nullable [] value,
    long arrival) {
  public static final int NO_PARTITION = -1;
  public static final long NO_ARRIVAL = Long.MIN_VALUE;

  public RecordSource(
      String name, int partition, long position, byte @Nullable [] key, byte @Nullable [] value) {
    this(name, partition, position, key, value, NO_ARRIVAL);
  }

  public static RecordSource inFile(String file, long line) {
    return new RecordSource(file, NO_PARTITION, line, null, null);
  }

  public Rejection rejection(RejectionReason reason, String detail) {
    Rejection rejection = new Rejection();
    rejection.setReason(reason);
    rejection.setDetail(detail);
    rejection.setSource(name);
    rejection.setPartition(partition == NO_PARTITION ? null : partition);
    rejection.setPosition(position);
    rejection.setKey(key == null ? null : ByteBuffer.wrap(key));
    rejection.setValue(value == null ? null : ByteBuffer.wrap(value));
    return rejection;
  }
}
