package io.nearmiss.geometry;

/**
 * The bounding spheres of a moving shape's parts. Two compounds have far more pairs than parts, so
 * each sphere is placed once for a moment, and not once for each pair.
 */
final class PartSpheres {
  private final Motion motion;
  private final PosedCore scratch = new PosedCore(Core.NOTHING);
  private Core[] cores = {};
  private double[] centres = {};
  private double[] speeds = {};
  private double placedAt;
  private boolean hasSpeeds;

  PartSpheres(Motion motion) {
    this.motion = motion;
  }

  /** To be called whenever the motion has changed. */
  void set(Core[] parts) {
    cores = parts;
    placedAt = Double.NaN;
    hasSpeeds = false;
    if (speeds.length < parts.length) {
      centres = new double[3 * parts.length];
      speeds = new double[parts.length];
    }
  }

  /** The x, y and z of each centre at a fraction of the motion. */
  double[] centresAt(double fraction) {
    if (fraction != placedAt) {
      placedAt = fraction;
      for (int i = 0; i < cores.length; i++) {
        scratch.setCore(cores[i]);
        motion.place(scratch, fraction);
        centres[3 * i] = scratch.x;
        centres[3 * i + 1] = scratch.y;
        centres[3 * i + 2] = scratch.z;
      }
    }
    return centres;
  }

  /** How fast the turning carries a centre, in metres per whole motion. */
  double swingSpeed(int part) {
    if (!hasSpeeds) {
      hasSpeeds = true;
      for (int i = 0; i < cores.length; i++) {
        speeds[i] = motion.centreSwing(cores[i]) * motion.angle;
      }
    }
    return speeds[part];
  }
}
