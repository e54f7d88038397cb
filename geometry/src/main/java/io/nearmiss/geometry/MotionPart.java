package io.nearmiss.geometry;

/** One convex part of a moving body, with how much the body's turning can move it. */
final class MotionPart {
  final Motion motion = new Motion();
  Core core = Core.NOTHING;

  /** The angle that the part turns; 0 if turning leaves it as it is. Set by {@link #findTurn}. */
  double angle;

  /** The most that turning moves a point of the core, in metres per whole motion. */
  double turnSpeed;

  void findTurn() {
    double swing = motion.swing(core);
    angle = swing == 0 ? 0 : motion.angle;
    turnSpeed = angle * swing;
  }

  boolean turns() {
    return angle != 0;
  }

  /** The most that turning accelerates a point of the core, per whole motion squared. */
  double acceleration() {
    return angle * turnSpeed;
  }

  /** The distance from the point that the part turns about to its centre. */
  double arm() {
    Transform centre = core.placement;
    return turns() ? Scalars.length(centre.x(), centre.y(), centre.z()) : 0;
  }

  void place(PosedCore posed, double fraction) {
    if (posed.core != core) {
      posed.setCore(core);
    }
    motion.place(posed, fraction);
  }
}
