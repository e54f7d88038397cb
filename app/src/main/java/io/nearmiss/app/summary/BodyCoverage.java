package io.nearmiss.app.summary;

import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.text.Durations;
import io.nearmiss.core.track.PresenceInterval;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Adds up how much of one body's time was watched, and what stood in the way. */
final class BodyCoverage {
  /** A straight line across a silence longer than two minutes would be an invention. */
  private static final long LONGEST_JOINABLE = 120_000_000;

  private @Nullable PresenceInterval latest;
  private long start;
  private long poses;
  private long rejected;
  private long unwatched;
  private long held;
  private long gaps;
  private long longestGap;
  private long longestAbsence;
  private long jumps;
  private double fastestJump;
  private boolean lostBetweenSites;

  void add(PresenceInterval presence, Scene scene) {
    if (latest == null) {
      start = presence.start();
    } else if (presence.start() > latest.end()) {
      long interval = presence.start() - latest.lastPose();
      unwatched += presence.start() - latest.end();
      held += latest.end() - latest.lastPose();
      boolean tooLong = interval > scene.models().get(latest.model()).maxGap();
      gaps += tooLong ? 1 : 0;
      if (!presence.site().equals(latest.site())) {
        lostBetweenSites = true;
      } else if (tooLong && interval > LONGEST_JOINABLE) {
        longestAbsence = Math.max(longestAbsence, interval);
      } else if (tooLong) {
        longestGap = Math.max(longestGap, interval);
      }
    }
    poses += presence.poses();
    gaps += presence.heldGaps();
    held += presence.held();
    latest = presence;
  }

  void jumped(double speed) {
    jumps++;
    fastestJump = Math.max(fastestJump, speed);
  }

  void rejected() {
    rejected++;
  }

  boolean wasSeen() {
    return latest != null;
  }

  long start() {
    return start;
  }

  long lastPose() {
    return latest == null ? start : latest.lastPose();
  }

  long lastPresent() {
    return latest == null ? start : latest.end();
  }

  Summary.Body summarize(String id, long end, Scene scene) {
    boolean lost = latest != null && end - lastPose() > scene.models().get(latest.model()).maxGap();
    long silent = lost ? Math.max(0, end - lastPresent()) : 0;
    return new Summary.Body(
        id, poses, rejected, lastPose() - start, unwatched, held, silent, gaps, jumps, advice());
  }

  private String advice() {
    List<String> advice = new ArrayList<>();
    if (longestGap > 0) {
      String gap = Durations.format(roundedUp((double) longestGap).longValue());
      advice.add("max_gap: " + gap + " would join its gaps (or hold, if it stood still)");
    }
    if (longestAbsence > 0) {
      String absence = Durations.format(roundedUp((double) longestAbsence).longValue());
      advice.add("it was away for up to " + absence + ", which hold would cover if it was parked");
    }
    if (jumps > 0) {
      String speed = roundedUp(fastestJump).toPlainString();
      advice.add("max_speed: " + speed + " would join its jumps (or smooth, if they are noise)");
    }
    if (lostBetweenSites) {
      advice.add("hold would keep it in view until it changes site");
    }
    if (rejected > 0) {
      advice.add(poses == 0 ? "all its poses were rejected" : "see its rejected poses");
    }
    return String.join("; ", advice);
  }

  private static BigDecimal roundedUp(double value) {
    return BigDecimal.valueOf(value)
        .round(new MathContext(2, RoundingMode.UP))
        .stripTrailingZeros();
  }
}
