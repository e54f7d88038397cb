package io.nearmiss.core.coverage;

import io.nearmiss.schemas.Status;
import io.nearmiss.schemas.StatusType;

/**
 * A body that is not being watched.
 *
 * @param since microseconds since the epoch
 * @param status the record that says why, and where the body was last seen
 */
public record Lapse(String body, long since, Status status) {
  public StatusType cause() {
    return status.getType();
  }

  /** Whether its record says when it ends. Any other lapse lasts until a later record ends it. */
  public boolean endsByItself() {
    return cause() == StatusType.CROWDED || cause() == StatusType.SKIPPED;
  }
}
