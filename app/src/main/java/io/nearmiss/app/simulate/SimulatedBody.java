package io.nearmiss.app.simulate;

/** One simulated body, and where it is now. */
abstract class SimulatedBody {
  final String id;
  double x;
  double y;
  double z;
  double yaw;

  /** Positive with the nose down. */
  double pitch;

  /** Empty unless the body has a model other than the one that its id matches. */
  String model = "";

  SimulatedBody(String kind, int number) {
    id = kind + (number < 10 ? "-0" : "-") + number;
  }

  /** Moves on by {@code step} seconds, to {@code time} seconds after the start. */
  abstract void advance(double time, double step);
}
