package io.nearmiss.core.stage;

/** The counts that the stages keep. Each is a Flink counter, and a bounded job's accumulator. */
public enum Tally {
  POSES_USED("posesUsed"),
  POSES_REPEATED("posesRepeated"),
  /** Those of the used poses that a model's {@code noise} showed to be outliers, or stale. */
  POSES_PASSED_OVER("posesPassedOver"),
  BODIES_LOST("bodiesLost"),
  JUMPS("jumps"),
  SWEEPS("sweeps"),
  /** Sweeps that went to more than one cell. */
  SWEEPS_SHARED("sweepsShared"),
  /** Pairs of sweeps whose padded bounds met. */
  CANDIDATE_PAIRS("candidatePairs"),
  /** Searches that gave up, and counted their pair as near. */
  UNDECIDED("undecided"),
  /** Encounters closed or started because a span never came. */
  BACKSTOPS("backstops");

  private final String metric;

  Tally(String metric) {
    this.metric = metric;
  }

  public String metric() {
    return metric;
  }
}
