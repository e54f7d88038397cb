package io.nearmiss.core.detect;

import static java.util.Objects.requireNonNull;

import io.nearmiss.core.binary.Fields;
import io.nearmiss.core.scene.Warn;
import io.nearmiss.geometry.Clearance;
import io.nearmiss.geometry.Vector3;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A rule's warning, and the two velocities by which a pair's paths are projected. */
public record Projection(@Nullable Warn warn, Vector3 velocityA, Vector3 velocityB) {
  /** That of a span which only ends the warning before it. */
  static final Projection NONE = new Projection(null, Vector3.ZERO, Vector3.ZERO);

  /** The pair is within this when a warning is due. */
  public Clearance raising() {
    Warn rule = requireNonNull(warn);
    return rule.within().sweptBy(travel(rule.raisingSeconds()));
  }

  /** A warning lasts while the pair is within this. */
  public Clearance lasting(double hysteresis) {
    Warn rule = requireNonNull(warn);
    return rule.within().widenedBy(hysteresis).sweptBy(travel(rule.clearingSeconds()));
  }

  /** The furthest that a warning carries b on, as a sees it. */
  public Vector3 furthest() {
    return warn == null ? Vector3.ZERO : travel(warn.clearingSeconds());
  }

  /** How far b goes in some seconds, as a sees it. */
  Vector3 travel(double seconds) {
    return velocityB.minus(velocityA).times(seconds);
  }

  void writeTo(DataOutput out) throws IOException {
    Fields.writeOptional(out, warn, Warn::writeTo);
    Fields.writeVector(out, velocityA);
    Fields.writeVector(out, velocityB);
  }

  static Projection readFrom(DataInput in) throws IOException {
    return new Projection(
        Fields.readOptional(in, Warn::readFrom), Fields.readVector(in), Fields.readVector(in));
  }
}
