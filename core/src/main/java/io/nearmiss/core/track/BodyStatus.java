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

  /** The end of a body's hold, which was no watch at all if it was doubtful. */
  static Status lost(String body, Fix last, Model model, long hold, boolean doubtful) {
    String silence = "no pose within max_gap (" + Durations.format(model.maxGap()) + ")";
    String detail =
        (hold < model.hold()
                ? silence + " while it moved"
                : silence + " or hold (" + Durations.format(hold) + ")")
            + "; unwatched until its next one";
    Status status = status(StatusType.LOST, last.time() + hold, body, last, model.name(), detail);
    status.setSince(Micros.toInstant(doubtful ? last.time() : last.time() + hold));
    return status;
  }

  static Status dropped(String body, Fix last, String detail) {
    return since(last, status(StatusType.LOST, last.time(), body, last, last.namedModel(), detail));
  }

  static Status silent(String body, Fix last, Model model) {
    String detail =
        "it fell silent while it moved, so it may not be where it is held; hold_when: still would not hold it";
    return since(
        last,
        status(StatusType.SILENT, last.time() + model.maxGap(), body, last, model.name(), detail));
  }

  static Status resumed(String body, Fix next, Model model, StatusType cause) {
    Status status = status(StatusType.RESUMED, next.time(), body, next, model.name(), "");
    status.setCause(cause);
    return status;
  }

  static Status jumped(String body, Fix from, Fix landing, Model model, double speed) {
    String detail =
        String.format(
            Locale.ROOT,
            "a step at %.1f m/s is over max_speed (%s); the way there was not watched",
            speed,
            model.maxSpeed());
    Status status = unwatchedStep(StatusType.JUMPED, body, from, landing, model, detail);
    status.setSpeed(speed);
    return status;
  }

  /** A step that was not followed, though the body was neither lost nor too fast. */
  static Status skipped(String body, Fix from, Fix to, Model model) {
    String detail =
        from.site().equals(to.site())
            ? String.format(
                Locale.ROOT,
                "it was held in place, but its next pose is %.2f m away and turned by %.0f degrees; the way there was not watched",
                from.distanceTo(to),
                Math.toDegrees(from.turnTo(to)))
            : "it went from site '"
                + from.site()
                + "' to '"
                + to.site()
                + "'; the way there was not watched";
    return unwatchedStep(StatusType.SKIPPED, body, from, to, model, detail);
  }

  static Status rejected(Track track) {
    return ofRejections(StatusType.REJECTED, track, "its poses are rejected: ");
  }

  static Status lostWhileRejected(Track track) {
    return ofRejections(
        StatusType.LOST, track, "it has fallen silent; its last poses were rejected: ");
  }

  private static Status ofRejections(StatusType type, Track track, String lead) {
    Reception reception = track.reception();
    Fix newest = track.newest();
    Status status =
        status(type, reception.lastRejected(), track.body(), lead + reception.rejection());
    status.setSince(Micros.toInstant(newest == null ? reception.rejectedSince() : newest.time()));
    return newest == null ? status : placed(status, newest);
  }

  private static Status unwatchedStep(
      StatusType type, String body, Fix from, Fix to, Model model, String detail) {
    Status status = since(from, status(type, to.time(), body, to, model.name(), detail));
    status.setUntil(status.getTime());
    return status;
  }

  private static Status since(Fix fix, Status status) {
    status.setSince(Micros.toInstant(fix.time()));
    return status;
  }

  private static Status status(
      StatusType type, long time, String body, Fix at, String model, String detail) {
    Status status = placed(status(type, time, body, detail), at);
    status.setModel(model);
    return status;
  }

  private static Status status(StatusType type, long time, String body, String detail) {
    Status status = new Status();
    status.setType(type);
    status.setTime(Micros.toInstant(time));
    status.setBody(body);
    status.setDetail(detail);
    return status;
  }

  private static Status placed(Status status, Fix at) {
    status.setSite(at.site());
    status.setX(at.pose().x());
    status.setY(at.pose().y());
    status.setZ(at.pose().z());
    return status;
  }
}
