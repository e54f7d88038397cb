package io.nearmiss.core.pose;

import io.nearmiss.core.text.Micros;
import io.nearmiss.schemas.Rejection;
import io.nearmiss.schemas.RejectionReason;
import org.jspecify.annotations.Nullable;

/**
 * A record that gives no pose.
 *
 * @param detail the cause in words, with the setting that would help
 * @param time microseconds since the epoch, where they could be read
 */
public record Unusable(
    RecordSource source,
    RejectionReason reason,
    String detail,
    @Nullable String body,
    @Nullable Long time)
    implements Reading {

  public Unusable(RecordSource source, RejectionReason reason, String detail) {
    this(source, reason, detail, null, null);
  }

  public static Unusable undecodable(RecordSource source, String detail) {
    return new Unusable(source, RejectionReason.UNDECODABLE, detail);
  }

  @Override
  public String trackKey() {
    return body == null || body.length() > PoseLimits.MAX_ID_LENGTH ? "" : body;
  }

  public Rejection toRejection() {
    Rejection rejection = source.rejection(reason, detail);
    rejection.setBody(body);
    rejection.setTime(time == null ? null : Micros.toInstant(time));
    return rejection;
  }
}
