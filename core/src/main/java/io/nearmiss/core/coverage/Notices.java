package io.nearmiss.core.coverage;

import io.nearmiss.schemas.Status;
import io.nearmiss.schemas.StatusType;
import java.time.Instant;

/** Makes the statuses that hold until further notice. Whoever publishes one gives it its time. */
final class Notices {
  private Notices() {}

  static Status of(StatusType type, String detail) {
    Status status = new Status();
    status.setType(type);
    status.setTime(Instant.EPOCH);
    status.setDetail(detail);
    return status;
  }

  /** Text in quotes, as a scene file would have it. */
  static String quoted(String text) {
    return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }
}
