package io.nearmiss.core.track;

import static io.nearmiss.core.binary.Fields.readName;
import static io.nearmiss.core.binary.Fields.readTransform;
import static io.nearmiss.core.binary.Fields.writeName;
import static io.nearmiss.core.binary.Fields.writeTransform;

import io.nearmiss.core.binary.Fields;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.geometry.Transform;
import io.nearmiss.geometry.Vector3;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * An accepted pose.
 *
 * @param reported the pose as it came, on {@code reportedSite}
 * @param pose the pose that is watched, on {@code site}: placed by the frames, and perhaps smoothed
 * @param fittedSpeed the speed from smoothing, or NaN
 * @param fittedVelocity the velocity from smoothing, or null
 * @param namedModel the pose's own {@code model} field, which may be empty
 * @param model the index of the model that it resolved to
 */
record Fix(
    long time,
    String reportedSite,
    Transform reported,
    Transform pose,
    double fittedSpeed,
    @Nullable Vector3 fittedVelocity,
    String site,
    String namedModel,
    int model,
    String group) {

  boolean isRepeatedBy(ReceivedPose other) {
    // q and -q are the same orientation.
    double sign =
        Math.signum(
            reported.qx() * other.qx()
                + reported.qy() * other.qy()
                + reported.qz() * other.qz()
                + reported.qw() * other.qw());
    return time == other.time()
        && reported.x() == other.x()
        && reported.y() == other.y()
        && reported.z() == other.z()
        && reported.qx() == sign * other.qx()
        && reported.qy() == sign * other.qy()
        && reported.qz() == sign * other.qz()
        && reported.qw() == sign * other.qw()
        && reportedSite.equals(other.site())
        && namedModel.equals(other.model())
        && group.equals(other.group());
  }

  /** The straight-line speed from here to a later fix. */
  double speedTo(Fix later) {
    return distanceTo(later) / secondsTo(later);
  }

  double secondsTo(Fix later) {
    return (double) (later.time - time) / 1e6;
  }

  double distanceTo(Fix other) {
    double dx = other.pose.x() - pose.x();
    double dy = other.pose.y() - pose.y();
    double dz = other.pose.z() - pose.z();
    return Math.sqrt(dx * dx + dy * dy + dz * dz);
  }

  /** The angle between the two orientations, in radians; within 3% up to a quarter turn. */
  double turnTo(Fix other) {
    Transform to = other.pose;
    double alike =
        pose.qx() * to.qx() + pose.qy() * to.qy() + pose.qz() * to.qz() + pose.qw() * to.qw();
    return Math.sqrt(8 * Math.max(0, 1 - Math.abs(alike)));
  }

  Fix withModel(int index) {
    return new Fix(
        time,
        reportedSite,
        reported,
        pose,
        fittedSpeed,
        fittedVelocity,
        site,
        namedModel,
        index,
        group);
  }

  Fix movedTo(String newSite, Transform newPose) {
    Vector3 turned =
        fittedVelocity == null ? null : newPose.compose(pose.inverse()).rotate(fittedVelocity);
    return new Fix(
        time,
        reportedSite,
        reported,
        newPose,
        fittedSpeed,
        newPose.equals(pose) ? fittedVelocity : turned,
        newSite,
        namedModel,
        model,
        group);
  }

  void writeTo(DataOutput out) throws IOException {
    out.writeLong(time);
    writeName(out, reportedSite);
    writeTransform(out, reported);
    writeTransform(out, pose);
    out.writeDouble(fittedSpeed);
    Fields.writeOptional(out, fittedVelocity, (velocity, to) -> Fields.writeVector(to, velocity));
    writeName(out, site);
    writeName(out, namedModel);
    out.writeInt(model);
    writeName(out, group);
  }

  static Fix readFrom(DataInput in, int version) throws IOException {
    return new Fix(
        in.readLong(),
        readName(in),
        readTransform(in),
        readTransform(in),
        in.readDouble(),
        version == 1 ? null : Fields.readOptional(in, Fields::readVector),
        readName(in),
        readName(in),
        in.readInt(),
        readName(in));
  }
}
