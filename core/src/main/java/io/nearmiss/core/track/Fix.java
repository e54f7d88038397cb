package io.nearmiss.core.track;

import io.nearmiss.core.binary.Fields;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.geometry.Transform;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/**
 * An accepted pose.
 *
 * @param reported the pose as it came, on {@code reportedSite}
 * @param fit the pose that is watched, on {@code site}
 * @param namedModel the pose's own {@code model} field, which may be empty
 * @param model the index of the model that it resolved to
 */
record Fix(
    long time,
    String reportedSite,
    Transform reported,
    Fit fit,
    String site,
    String namedModel,
    int model,
    String group) {
  Transform pose() {
    return fit.pose();
  }

  boolean isRepeatedBy(ReceivedPose other) {
    return other.repeats(time, reported, reportedSite, namedModel, group);
  }

  /** The straight-line speed from here to a later fix. */
  double speedTo(Fix later) {
    return distanceTo(later) / secondsTo(later);
  }

  double secondsTo(Fix later) {
    return (double) (later.time - time) / 1e6;
  }

  double distanceTo(Fix other) {
    Transform from = pose();
    Transform to = other.pose();
    double dx = to.x() - from.x();
    double dy = to.y() - from.y();
    double dz = to.z() - from.z();
    return Math.sqrt(dx * dx + dy * dy + dz * dz);
  }

  /** The angle between the two orientations, in radians; within 3% up to a quarter turn. */
  double turnTo(Fix other) {
    Transform from = pose();
    Transform to = other.pose();
    double alike =
        from.qx() * to.qx() + from.qy() * to.qy() + from.qz() * to.qz() + from.qw() * to.qw();
    return Math.sqrt(8 * Math.max(0, 1 - Math.abs(alike)));
  }

  Fix withModel(int index) {
    return new Fix(time, reportedSite, reported, fit, site, namedModel, index, group);
  }

  Fix with(Fit other) {
    return new Fix(time, reportedSite, reported, other, site, namedModel, model, group);
  }

  Fix movedTo(String newSite, Transform newPose) {
    return new Fix(
        time, reportedSite, reported, fit.relocatedTo(newPose), newSite, namedModel, model, group);
  }

  void writeTo(DataOutput out) throws IOException {
    out.writeLong(time);
    Fields.writeName(out, reportedSite);
    Fields.writeTransform(out, reported);
    fit.writeTo(out);
    Fields.writeName(out, site);
    Fields.writeName(out, namedModel);
    out.writeInt(model);
    Fields.writeName(out, group);
  }

  static Fix readFrom(DataInput in, int version) throws IOException {
    return new Fix(
        in.readLong(),
        Fields.readName(in),
        Fields.readTransform(in),
        Fit.readFrom(in, version),
        Fields.readName(in),
        Fields.readName(in),
        in.readInt(),
        Fields.readName(in));
  }
}
