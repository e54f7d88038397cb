package io.nearmiss.app.summary;

import io.nearmiss.core.coverage.Coverage;
import io.nearmiss.core.coverage.Lapse;
import io.nearmiss.core.coverage.Pairing;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.text.Durations;
import io.nearmiss.core.track.PresenceInterval;
import io.nearmiss.schemas.Status;
import io.nearmiss.schemas.StatusType;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Adds up one body's poses and gaps, and works out the settings that would close the gaps. */
final class BodyCoverage {
  /** A straight line across a silence longer than two minutes would be an invention. */
  private static final long LONGEST_JOINABLE = 120_000_000;

  /** One presence for each site, model and group that the body had. */
  private final Map<List<Object>, PresenceInterval> placements = new LinkedHashMap<>();

  private @Nullable PresenceInterval latest;
  private long start;
  private long poses;
  private long outliers;
  private long rejected;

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
    outliers += presence.outliers();
    gaps += presence.heldGaps();
    held += presence.held();
    latest = presence;
    placements.putIfAbsent(List.of(presence.site(), presence.model(), presence.group()), presence);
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

  /** Whether the recording went on for long enough after its last pose to miss the next. */
  boolean fellSilentBefore(long end, Scene scene) {
    return latest == null || end - lastPose() > scene.models().get(latest.model()).maxGap();
  }

  /** The notice that the body was never watched against anything, or else null. */
  @Nullable Status unpaired(Pairing pairing) {
    List<Status> lonely =
        placements.values().stream().map(pairing::aboutBody).filter(Objects::nonNull).toList();
    return wasSeen() && lonely.size() == placements.size() ? lonely.get(0) : null;
  }

  Summary.Body summarize(String id, long end, Coverage coverage) {
    Lapse last = coverage.lapseOf(id);
    boolean gone =
        wasSeen() && last != null && !last.endsByItself() && last.cause() != StatusType.UNPAIRED;
    long silent = last != null && gone ? Math.max(0, end - last.since()) : 0;
    return new Summary.Body(
        id,
        poses,
        outliers,
        rejected,
        lastPose() - start,
        coverage.unwatched(id, start, lastPose()),
        held,
        silent,
        gaps,
        jumps,
        advice(coverage.causes(id)));
  }

  private String advice(Set<StatusType> causes) {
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
      advice.add("max_speed: " + speed + " would join its jumps (or noise, if they are errors)");
    }
    if (outliers > Math.max(10, poses / 10)) {
      advice.add("many of its poses were passed over; is its noise more than the scene says?");
    }
    if (lostBetweenSites) {
      advice.add("hold would keep it in view until it changes site");
    }
    if (causes.contains(StatusType.SILENT)) {
      advice.add("it was held after it fell silent on the move");
    } else if (causes.contains(StatusType.SKIPPED) && !lostBetweenSites) {
      advice.add("it was not where it was held, or a step of it was not checked");
    }
    if (causes.contains(StatusType.CROWDED)) {
      advice.add("it was in a crowd past max_crowd");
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
