package io.nearmiss.core.coverage;

import io.nearmiss.schemas.Status;
import io.nearmiss.schemas.StatusType;
import org.jspecify.annotations.Nullable;

/** What a notice is about. A later notice with the same subject takes its place. */
record Subject(
    StatusType type, @Nullable String body, @Nullable String model, @Nullable String obstacle) {
  static Subject of(StatusType type, Status status) {
    return new Subject(
        type,
        status.getBody(),
        status.getBody() == null ? status.getModel() : null,
        status.getObstacle());
  }
}
