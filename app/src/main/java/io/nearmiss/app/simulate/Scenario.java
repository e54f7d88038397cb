package io.nearmiss.app.simulate;

import java.util.Locale;

/** The kinds of fleet that can be simulated. */
public enum Scenario {
  WAREHOUSE(50),
  DRONES(48);

  private final int defaultBodies;

  Scenario(int defaultBodies) {
    this.defaultBodies = defaultBodies;
  }

  public int defaultBodies() {
    return defaultBodies;
  }

  /** The name as users write it. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
