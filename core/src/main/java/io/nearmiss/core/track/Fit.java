package io.nearmiss.core.track;

import io.nearmiss.core.binary.Fields;
import io.nearmiss.geometry.Transform;
import io.nearmiss.geometry.Vector3;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * What is made of a reported pose: placed by the frames, and perhaps smoothed or estimated.
 *
 * @param speed NaN unless it was smoothed or estimated
 * @param velocity null unless it was smoothed or estimated
 * @param uncertainty the standard deviation of the position along an axis; 0 with no {@code noise}
 */
record Fit(Transform pose, double speed, @Nullable Vector3 velocity, double uncertainty) {
  static Fit exact(Transform pose) {
    return new Fit(pose, Double.NaN, null, 0);
  }

  static Fit moving(Transform pose, Vector3 velocity, double uncertainty) {
    return new Fit(pose, velocity.length(), velocity, uncertainty);
  }

  /** The same, facing another way. */
  Fit facingAs(Transform other) {
    return new Fit(
        new Transform(pose.x(), pose.y(), pose.z(), other.qx(), other.qy(), other.qz(), other.qw()),
        speed,
        velocity,
        uncertainty);
  }

  /** The same in another frame, in which it has the given pose. */
  Fit relocatedTo(Transform newPose) {
    return velocity == null || newPose.equals(pose)
        ? new Fit(newPose, speed, velocity, uncertainty)
        : new Fit(newPose, speed, newPose.compose(pose.inverse()).rotate(velocity), uncertainty);
  }

  void writeTo(DataOutput out) throws IOException {
    Fields.writeTransform(out, pose);
    out.writeDouble(speed);
    Fields.writeOptional(out, velocity, (vector, to) -> Fields.writeVector(to, vector));
    out.writeDouble(uncertainty);
  }

  static Fit readFrom(DataInput in, int version) throws IOException {
    return new Fit(
        Fields.readTransform(in),
        in.readDouble(),
        version == 1 ? null : Fields.readOptional(in, Fields::readVector),
        version == 1 ? 0 : in.readDouble());
  }
}
