package io.nearmiss.app.simulate;

import java.util.Locale;

/** The kinds of fleet that can be simulated. */
public enum Scenario {
  WAREHOUSE(50, 0.15),
  DRONES(48, 1);

  private final int defaultBodies;
  private final double defaultNoise;

  Scenario(int defaultBodies, double defaultNoise) {
    this.defaultNoise = defaultNoise;
    this.defaultBodies = defaultBodies;
  }

  public int defaultBodies() {
    return defaultBodies;
  }

  /** That of UWB tags in the warehouse, and of GNSS for the drones, in metres. */
  double defaultNoise() {
    return defaultNoise;
  }

  /** The name as users write it. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
