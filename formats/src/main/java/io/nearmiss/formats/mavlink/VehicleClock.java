package io.nearmiss.formats.mavlink;

/**
 * Gives one vehicle's positions their times, from when each arrived and how long the vehicle had
 * been running. Its own idea of the date is not used, since that can be wrong by hours.
 */
final class VehicleClock {
  /** A position that seems to have been longer on its way is taken to follow a reboot. */
  private static final long LONGEST_DELAY = 10_000_000;

  /** The offset may grow by one part in this many, which is more than any crystal drifts. */
  private static final long DRIFT = 1_000;

  private static final long LEAST_BURST_STEP = 50_000;
  private static final int BURST_COMPRESSION = 5;
  private static final int BURSTS_WORTH_TELLING = 20;
  private static final long SHORTEST_REBOOT = 5_000_000;
  private static final long REORDERING = 2_000_000;
  private static final int CLASHES_WORTH_TELLING = 3;

  private final MavlinkOptions.Clock clock;
  private boolean started;
  private long lastArrival;
  private long lastBoot;
  private long steppedBackAt;

  /** Arrival less boot time, for the position that came quickest. */
  private long offset;

  private int bursts;
  private int clashes;

  VehicleClock(MavlinkOptions.Clock clock) {
    this.clock = clock;
  }

  /** All times are in microseconds. */
  long timeOf(long arrival, long boot) {
    // Two positions in one datagram must not share a time.
    boolean crowded = started && arrival <= lastArrival && lastArrival - arrival < 1_000;
    long distinct = crowded ? lastArrival + 1 : arrival;
    long seen = distinct - boot;
    if (started) {
      review(distinct, boot);
    }
    offset =
        !started || seen - offset > LONGEST_DELAY
            ? seen
            : Math.min(seen, offset + Math.max(0, distinct - lastArrival) / DRIFT);
    started = true;
    lastArrival = distinct;
    lastBoot = boot;
    return clock == MavlinkOptions.Clock.BOOT ? boot + offset : distinct;
  }

  /** Whether arrival times are in use, though they squeeze many steps into too little time. */
  boolean arrivesInBursts() {
    return clock == MavlinkOptions.Clock.ARRIVAL && bursts >= BURSTS_WORTH_TELLING;
  }

  /** Whether the boot time keeps stepping back, more often than one vehicle could reboot. */
  boolean seemsShared() {
    return clashes >= CLASHES_WORTH_TELLING;
  }

  private void review(long arrival, long boot) {
    long step = boot - lastBoot;
    if (step < -REORDERING) {
      clashes += arrival - steppedBackAt < SHORTEST_REBOOT ? 1 : 0;
      steppedBackAt = arrival;
    } else if (step >= LEAST_BURST_STEP
        && step < REORDERING
        && (arrival - lastArrival) * BURST_COMPRESSION < step) {
      bursts++;
    }
  }
}
