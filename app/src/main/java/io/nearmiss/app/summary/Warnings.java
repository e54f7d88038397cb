package io.nearmiss.app.summary;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** The ways in which a replay can be quiet because it was blind. */
final class Warnings {
  private Warnings() {}

  static List<String> about(
      List<BodyCoverage> seen, List<Summary.Body> bodies, boolean pairWatched) {
    List<String> warnings = new ArrayList<>();
    long intervals = bodies.stream().mapToLong(body -> Math.max(0, body.poses() - 1)).sum();
    long gaps = bodies.stream().mapToLong(Summary.Body::gaps).sum();
    long jumps = bodies.stream().mapToLong(Summary.Body::jumps).sum();
    if (2 * gaps > intervals) {
      warnings.add(
          share(gaps, intervals)
              + " exceed max_gap, so the motion in them was not watched; raise max_gap in the"
              + " scene, or check --time-unit and --fps");
    }
    if (2 * jumps > intervals) {
      warnings.add(
          share(jumps, intervals)
              + " exceed max_speed, so the motion in them was not watched; raise max_speed in the"
              + " scene, or check --length-unit and --time-unit");
    }
    long alone = aloneInTime(seen);
    // A few bodies pass alone through any long recording; many point to clocks that differ.
    if (seen.size() > 1 && 4 * alone >= seen.size()) {
      warnings.add(
          (alone == seen.size() ? "the bodies" : alone + " of " + seen.size() + " bodies")
              + " never overlap in time with another; check that all use one clock and unit");
    }
    if (!pairWatched && !seen.isEmpty()) {
      warnings.add(
          "no pair was ever watched: "
              + (seen.size() == 1
                  ? "there is only one body, and no obstacle that it is watched against"
                  : "no two bodies were on one site at one time, outside groups and ignore rules"));
    }
    return warnings;
  }

  private static String share(long some, long intervals) {
    return String.format(Locale.ROOT, "%,d of %,d intervals between poses", some, intervals);
  }

  private static long aloneInTime(List<BodyCoverage> seen) {
    List<BodyCoverage> byStart =
        seen.stream().sorted(Comparator.comparingLong(BodyCoverage::start)).toList();
    long alone = 0;
    long othersUntil = Long.MIN_VALUE;
    for (int i = 0; i < byStart.size(); i++) {
      BodyCoverage body = byStart.get(i);
      boolean beforeNext =
          i + 1 == byStart.size() || body.lastPresent() < byStart.get(i + 1).start();
      alone += othersUntil < body.start() && beforeNext ? 1 : 0;
      othersUntil = Math.max(othersUntil, body.lastPresent());
    }
    return alone;
  }
}
