package io.nearmiss.app.dashboard;

import io.nearmiss.job.live.Heartbeats;
import io.nearmiss.schemas.Status;
import io.nearmiss.schemas.StatusType;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * The signs of life of the fleet and the monitor. Being live needs recent proof of both, and all of
 * it is timed by its arrival here, so no other machine's clock can vouch for it. Thread-safe.
 */
final class Liveness {
  /** The page's health.js words each of these. */
  enum State {
    LIVE,
    STARTING,
    CATCHING_UP,
    STALLED,
    BEHIND,
    NO_USABLE_POSES,
    NO_MONITOR,
    NO_BROKER
  }

  static final long HEARTBEAT_PATIENCE_MILLIS = 5 * Heartbeats.PERIOD.toMillis();
  static final long FIRST_HEARTBEAT_PATIENCE_MILLIS = 15_000;
  static final long POSE_PATIENCE_MILLIS = 10_000;
  static final long TOLERATED_LAG_MILLIS = 10_000;

  private static final long SECOND = 1_000;
  private static final int RATE_SECONDS = 3;

  private static final long TICKS_KEPT_MILLIS = 60_000;

  private final long started;

  /** The records of the last few seconds, the newest last. */
  private final Deque<Second> seconds = new ArrayDeque<>();

  /** The fleet's clock, once a second for the last minute. */
  private final Deque<Tick> ticks = new ArrayDeque<>();

  private long heartbeatHeard = Arrival.NEVER;
  private long poseHeard = Arrival.NEVER;
  private @Nullable String stall;
  private long lagMillis;
  private @Nullable Double latency;

  /** The Kafka timestamp of the last HEARTBEAT at which all was well. */
  private long lastWell = Arrival.NEVER;

  /** The newest time among the latest poses, in milliseconds; an older recording sets it back. */
  private long fleetClock = Arrival.NEVER;

  private record Tick(long heard, long fleetClock) {}

  private static final class Second {
    final long number;
    long records;

    Second(long number) {
      this.number = number;
    }
  }

  Liveness(long started) {
    this.started = started;
  }

  /** Counts a record of the pose topic, usable or not. */
  synchronized void record(Arrival arrival) {
    if (!arrival.fresh()) {
      return;
    }
    long number = Math.floorDiv(arrival.heard(), SECOND);
    if (seconds.isEmpty() || seconds.getLast().number < number) {
      seconds.addLast(new Second(number));
      seconds.removeIf(second -> second.number < number - RATE_SECONDS);
    }
    seconds.getLast().records++;
  }

  synchronized void usablePose(long micros, Arrival arrival) {
    boolean newSecond = Math.floorDiv(arrival.heard(), SECOND) > Math.floorDiv(poseHeard, SECOND);
    fleetClock = newSecond ? micros / 1_000 : Math.max(fleetClock, micros / 1_000);
    poseHeard = Math.max(poseHeard, arrival.heard());
    if (newSecond) {
      ticks.addLast(new Tick(poseHeard, fleetClock));
      ticks.removeIf(tick -> tick.heard() < poseHeard - TICKS_KEPT_MILLIS);
    }
  }

  /** Takes a HEARTBEAT or a STALLED. */
  synchronized void heartbeat(Status status, Arrival arrival) {
    if (arrival.fresh()) {
      hear(status, arrival);
    }
    boolean well =
        arrival.fresh()
            ? state(arrival.heard()) == State.LIVE
            : status.getType() == StatusType.HEARTBEAT;
    if (well) {
      lastWell = Math.max(lastWell, arrival.stamped());
    }
  }

  private void hear(Status status, Arrival arrival) {
    heartbeatHeard = arrival.heard();
    latency = status.getBehind();
    stall = status.getType() == StatusType.STALLED ? status.getDetail() : null;
    Instant newestRead = status.getNewestPose();
    lagMillis = newestRead == null ? 0 : lagOf(newestRead.toEpochMilli());
  }

  /**
   * The poses still to be read, by their own times or by how long they have waited. The second is
   * the greater when the poses come slower than their times pass.
   */
  private long lagOf(long newestRead) {
    return ticks.stream()
        .filter(tick -> tick.fleetClock() > newestRead)
        .mapToLong(tick -> heartbeatHeard - tick.heard())
        .reduce(Math.max(0, fleetClock - newestRead), Math::max);
  }

  /** The state of things, given that Kafka can be read. */
  synchronized State state(long now) {
    if (heartbeatHeard == Arrival.NEVER && now - started < FIRST_HEARTBEAT_PATIENCE_MILLIS) {
      return State.STARTING;
    }
    if (now - heartbeatHeard > HEARTBEAT_PATIENCE_MILLIS) {
      return State.NO_MONITOR;
    }
    if (stall != null) {
      return State.STALLED;
    }
    if (now - poseHeard > POSE_PATIENCE_MILLIS) {
      return State.NO_USABLE_POSES;
    }
    return lagMillis > TOLERATED_LAG_MILLIS ? State.BEHIND : State.LIVE;
  }

  /** The time of the latest poses in seconds, if they are delayed or a recording. */
  synchronized @Nullable Double posesFrom(long wallClock) {
    return fleetClock == Arrival.NEVER || wallClock - fleetClock < TOLERATED_LAG_MILLIS
        ? null
        : fleetClock / 1e3;
  }

  /** The monitor's own words, if its last were that it has stalled. */
  synchronized @Nullable String stall() {
    return stall;
  }

  /** Over the last few whole seconds. */
  synchronized double posesPerSecond(long now) {
    long current = Math.floorDiv(now, SECOND);
    return seconds.stream()
            .filter(second -> second.number >= current - RATE_SECONDS && second.number < current)
            .mapToLong(second -> second.records)
            .sum()
        / (double) RATE_SECONDS;
  }

  /**
   * How many seconds an incident now would take to reach the event topic, as the monitor measures
   * it.
   */
  synchronized @Nullable Double latency() {
    return latency;
  }

  /** When all was last well, in seconds. The topic remembers it over a restart of the dashboard. */
  synchronized @Nullable Double lastWell() {
    return lastWell == Arrival.NEVER ? null : lastWell / 1e3;
  }

  /** By how many seconds, at its last heartbeat. */
  synchronized double behind() {
    return lagMillis / 1e3;
  }
}
