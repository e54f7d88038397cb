package io.nearmiss.app.monitor;

import io.nearmiss.core.coverage.Coverage;
import io.nearmiss.core.coverage.Lapse;
import io.nearmiss.core.text.Counts;
import io.nearmiss.core.text.Micros;
import io.nearmiss.core.text.Printable;
import io.nearmiss.schemas.Status;
import io.nearmiss.schemas.StatusType;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Puts the changes in a {@link Coverage} into a few lines, however large the fleet. */
final class CoverageNews {
  /** A flapping link must not fill the terminal. The status topic has every change. */
  private static final long MILLIS_BETWEEN_LAPSES = 5_000;

  private static final int MOST_NAMES = 5;

  private Map<String, StatusType> toldLapses = Map.of();
  private Set<String> toldNotices = Set.of();
  private Set<Status> toldMissed = Set.of();
  private long quietUntil = Long.MIN_VALUE;

  /** {@code now} is in milliseconds on any steady clock. */
  List<String> of(Coverage coverage, long now) {
    List<String> lines = now < quietUntil ? new ArrayList<>() : lapses(coverage);
    if (!lines.isEmpty()) {
      quietUntil = now + MILLIS_BETWEEN_LAPSES;
    }
    addNotices(coverage, lines);
    addMissed(coverage, lines);
    return lines;
  }

  private List<String> lapses(Coverage coverage) {
    Map<String, StatusType> causes = new HashMap<>();
    Map<StatusType, List<Lapse>> begun = new EnumMap<>(StatusType.class);
    for (Lapse lapse : coverage.lapses()) {
      causes.put(lapse.body(), lapse.cause());
      if (toldLapses.get(lapse.body()) != lapse.cause()) {
        begun.computeIfAbsent(lapse.cause(), cause -> new ArrayList<>()).add(lapse);
      }
    }
    List<String> lines = new ArrayList<>();
    begun.forEach(
        (cause, lapses) -> {
          Lapse first = lapses.get(0);
          lines.add(
              "warning: not watched since %s: %s (%s: %s)"
                  .formatted(
                      Printable.time(Micros.toInstant(first.since())),
                      names(lapses.stream().map(Lapse::body).toList()),
                      cause,
                      first.status().getDetail()));
        });
    // A body that the account has forgotten has not come back.
    List<String> back =
        toldLapses.keySet().stream()
            .filter(body -> !causes.containsKey(body) && coverage.bodies().contains(body))
            .sorted()
            .toList();
    if (!back.isEmpty()) {
      lines.add("Watched again: " + names(back) + ".");
    }
    toldLapses = causes;
    return lines;
  }

  /** Those about a body are lapses. */
  private void addNotices(Coverage coverage, List<String> lines) {
    Set<String> current = new HashSet<>();
    for (Status notice : coverage.notices()) {
      String subject = notice.getType() + " " + notice.getModel() + " " + notice.getObstacle();
      if (notice.getBody() == null && current.add(subject) && !toldNotices.contains(subject)) {
        lines.add("warning: " + notice.getDetail());
      }
    }
    toldNotices = current;
  }

  private void addMissed(Coverage coverage, List<String> lines) {
    for (Status missed : coverage.missed()) {
      if (!toldMissed.contains(missed)) {
        lines.add(
            "warning: nothing is known of the poses from %s to %s: %s"
                .formatted(
                    missed.getSince() == null ? "the start" : Printable.time(missed.getSince()),
                    Printable.time(missed.getUntil()),
                    missed.getDetail()));
      }
    }
    toldMissed = Set.copyOf(coverage.missed());
  }

  private static String names(List<String> bodies) {
    int more = bodies.size() - MOST_NAMES;
    return more <= 0
        ? String.join(", ", bodies)
        : String.join(", ", bodies.subList(0, MOST_NAMES)) + " and " + Counts.count(more) + " more";
  }
}
