package io.nearmiss.job.pose;

import io.nearmiss.job.text.Micros;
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
    Origin origin,
    RejectionReason reason,
    String detail,
    @Nullable String body,
    @Nullable Long time)
    implements Reading {

  public Unusable(Origin origin, RejectionReason reason, String detail) {
    this(origin, reason, detail, null, null);
  }

  public static Unusable undecodable(Origin origin, String detail) {
    return new Unusable(origin, RejectionReason.UNDECODABLE, detail);
  }

  public Rejection toRejection() {
    Rejection rejection = origin.rejection(reason, detail);
    rejection.setBody(body);
    rejection.setTime(time == null ? null : Micros.toInstant(time));
    return rejection;
  }
}
