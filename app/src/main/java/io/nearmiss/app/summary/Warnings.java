package io.nearmiss.app.summary;

import io.nearmiss.core.coverage.Coverage;
import io.nearmiss.core.text.Counts;
import io.nearmiss.core.text.Printable;
import io.nearmiss.schemas.Status;
import io.nearmiss.schemas.StatusType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The ways in which a replay can be quiet because it was blind. */
final class Warnings {
  private static final int NOTICES_SHOWN = 3;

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

  /** A few notices of each kind, and the first crowd. */
  static List<String> about(Coverage coverage, @Nullable Status firstCrowd) {
    List<String> warnings = new ArrayList<>();
    Map<String, List<Status>> byKind =
        coverage.notices().stream()
            .collect(
                Collectors.groupingBy(Warnings::kind, LinkedHashMap::new, Collectors.toList()));
    byKind.forEach(
        (kind, notices) -> {
          notices.stream().limit(NOTICES_SHOWN).map(Status::getDetail).forEach(warnings::add);
          if (notices.size() > NOTICES_SHOWN) {
            warnings.add(
                "the same holds for "
                    + Counts.count(notices.size() - NOTICES_SHOWN)
                    + " more of the "
                    + kind);
          }
        });
    if (firstCrowd != null) {
      long crowded =
          coverage.bodies().stream()
              .filter(body -> coverage.causes(body).contains(StatusType.CROWDED))
              .count();
      warnings.add(
          Counts.count(crowded, "body was", "bodies were")
              + " in a crowd; at "
              + Printable.time(firstCrowd.getTime())
              + ", "
              + firstCrowd.getDetail());
    }
    return warnings;
  }

  private static String kind(Status notice) {
    if (notice.getType() == StatusType.UNPAIRED) {
      return notice.getBody() == null ? "classes" : "bodies";
    }
    return notice.getObstacle() == null ? "models" : "obstacles";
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
