package io.nearmiss.core.pose;

import io.nearmiss.core.text.Micros;
import io.nearmiss.geometry.Transform;
import io.nearmiss.schemas.Pose;
import io.nearmiss.schemas.RejectionReason;

/**
 * A pose as it was read, in metres, not yet checked. An absent site, model or group is empty.
 *
 * @param time microseconds since the epoch
 */
public record ReceivedPose(
    long time,
    String body,
    double x,
    double y,
    double z,
    double qx,
    double qy,
    double qz,
    double qw,
    String site,
    String model,
    String group,
    RecordSource source)
    implements Reading {

  public static ReceivedPose of(Pose pose, RecordSource source) {
    return new ReceivedPose(
        Micros.of(pose.getTime()),
        pose.getBody(),
        pose.getX(),
        pose.getY(),
        pose.getZ(),
        pose.getQx(),
        pose.getQy(),
        pose.getQz(),
        pose.getQw(),
        pose.getSite(),
        pose.getModel(),
        pose.getGroup(),
        source);
  }

  @Override
  public String trackKey() {
    return body;
  }

  public Pose toAvro() {
    return new Pose(Micros.toInstant(time), body, x, y, z, qx, qy, qz, qw, site, model, group);
  }

  /** The position and orientation. Throws on numbers that {@link Admission} would reject. */
  public Transform transform() {
    return new Transform(x, y, z, qx, qy, qz, qw);
  }

  /** Whether it says just what an earlier pose of its body said. */
  public boolean repeats(
      long atTime, Transform pose, String onSite, String asModel, String inGroup) {
    // q and -q are the same orientation.
    double sign = Math.signum(pose.qx() * qx + pose.qy() * qy + pose.qz() * qz + pose.qw() * qw);
    return time == atTime
        && pose.x() == x
        && pose.y() == y
        && pose.z() == z
        && pose.qx() == sign * qx
        && pose.qy() == sign * qy
        && pose.qz() == sign * qz
        && pose.qw() == sign * qw
        && site.equals(onSite)
        && model.equals(asModel)
        && group.equals(inGroup);
  }

  public ReceivedPose withBody(String newBody) {
    return new ReceivedPose(time, newBody, x, y, z, qx, qy, qz, qw, site, model, group, source);
  }

  public ReceivedPose withTime(long newTime) {
    return new ReceivedPose(newTime, body, x, y, z, qx, qy, qz, qw, site, model, group, source);
  }

  public ReceivedPose withSource(RecordSource newSource) {
    return new ReceivedPose(time, body, x, y, z, qx, qy, qz, qw, site, model, group, newSource);
  }

  ReceivedPose with(Transform to) {
    return new ReceivedPose(
        time, body, to.x(), to.y(), to.z(), to.qx(), to.qy(), to.qz(), to.qw(), site, model, group,
        source);
  }

  public Unusable reject(RejectionReason reason, String detail) {
    return new Unusable(source, reason, detail, body, time);
  }
}
