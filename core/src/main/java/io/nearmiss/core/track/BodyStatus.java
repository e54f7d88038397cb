package io.nearmiss.core.track;

import io.nearmiss.core.scene.Model;
import io.nearmiss.core.text.Durations;
import io.nearmiss.core.text.Micros;
import io.nearmiss.schemas.Status;
import io.nearmiss.schemas.StatusType;
import java.util.Locale;

/** Words the status records about one body. */
final class BodyStatus {
  private BodyStatus() {}

  static Status found(String body, Fix first, Model model) {
    return status(StatusType.FOUND, first.time(), body, first, model.name(), "");
  }

  static Status lost(String body, Fix last, Model model) {
    String detail =
        "no pose within max_gap ("
            + Durations.format(model.maxGap())
            + ") or hold ("
            + Durations.format(model.hold())
            + "); unwatched until its next one";
    return status(StatusType.LOST, last.time() + model.hold(), body, last, model.name(), detail);
  }

  static Status dropped(String body, Fix last, String detail) {
    return status(StatusType.LOST, last.time(), body, last, last.namedModel(), detail);
  }

  static Status jumped(String body, Fix landing, Model model, double speed) {
    String detail =
        String.format(
            Locale.ROOT,
            "a step at %.1f m/s is over max_speed (%s); the way there was not watched",
            speed,
            model.maxSpeed());
    Status status = status(StatusType.JUMPED, landing.time(), body, landing, model.name(), detail);
    status.setSpeed(speed);
    return status;
  }

  private static Status status(
      StatusType type, long time, String body, Fix at, String model, String detail) {
    Status status = new Status();
    status.setType(type);
    status.setTime(Micros.toInstant(time));
    status.setBody(body);
    status.setSite(at.site());
    status.setModel(model);
    status.setX(at.pose().x());
    status.setY(at.pose().y());
    status.setZ(at.pose().z());
    status.setDetail(detail);
    return status;
  }
}
