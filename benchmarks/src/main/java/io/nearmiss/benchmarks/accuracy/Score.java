package io.nearmiss.benchmarks.accuracy;

import io.nearmiss.benchmarks.accuracy.Watch.Told;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** How the alerts of some trials compare with the truth. */
final class Score {
  static final String HEADER =
      """
      | sensors | true encounters | serious: missed | collisions: missed | blurred | repeated \
      | false | false collisions | in all | delay, s: median | 95% |
      | --- | ---: | ---: | ---: | ---: | ---: | ---: | ---: | ---: | ---: | ---: |""";

  /** Two encounters of a pair are the same if they come within this time of each other. */
  private static final long SAME_WITHIN = 1_000_000;

  private int trials;
  private int happened;
  private int serious;
  private int missed;
  private int collisions;
  private int collisionsMissed;
  private int blurred;
  private int repeated;
  private int falseAlarms;
  private int falseCollisions;
  private int inAll;
  private final List<Long> delays = new ArrayList<>();

  void add(Trial trial) {
    List<Told> truth = Watch.encounters(trial.truth(), Scenes.forTruth(trial.scene(), 0), false);
    List<Told> alerts = Watch.encounters(trial.reported(), Scenes.asWritten(trial.scene()), true);
    List<Told> plausible =
        Watch.encounters(trial.truth(), Scenes.forTruth(trial.scene(), trial.slack()), false);
    trials++;
    happened += truth.size();
    inAll += alerts.size();
    for (Told real : truth) {
      if (real.end().getMinDistance() <= trial.serious()) {
        judgeSerious(real, meeting(real, alerts), trial.slack());
      }
    }
    for (Told alert : alerts) {
      double least = least(meeting(alert, plausible));
      falseAlarms += Double.isInfinite(least) ? 1 : 0;
      falseCollisions += alert.end().getCollided() && least > trial.slack() - 0.05 ? 1 : 0;
    }
  }

  private void judgeSerious(Told real, List<Told> found, double slack) {
    serious++;
    collisions += real.end().getCollided() ? 1 : 0;
    if (found.isEmpty()) {
      missed++;
      collisionsMissed += real.end().getCollided() ? 1 : 0;
    } else {
      repeated += found.size() - 1;
      blurred += real.end().getCollided() && least(found) > slack ? 1 : 0;
      delays.add(found.get(0).told() - real.started());
    }
  }

  /** The counts are the means of the trials, but for the misses, which are their sum. */
  String row(String name) {
    Collections.sort(delays);
    return String.format(
        Locale.ROOT,
        "| %s | %.0f | %d of %d | %d of %d | %.1f | %.1f | %.1f | %.1f | %.0f | %.1f | %.1f |",
        name,
        mean(happened),
        missed,
        serious,
        collisionsMissed,
        collisions,
        mean(blurred),
        mean(repeated),
        mean(falseAlarms),
        mean(falseCollisions),
        mean(inAll),
        delay(0.5),
        delay(0.95));
  }

  private double mean(int total) {
    return (double) total / trials;
  }

  private double delay(double quantile) {
    return delays.isEmpty()
        ? Double.NaN
        : (double) delays.get((int) (quantile * delays.size())) / 1e6;
  }

  private static List<Told> meeting(Told one, List<Told> others) {
    return others.stream()
        .filter(
            other ->
                other.started() - SAME_WITHIN <= one.ended()
                    && one.started() - SAME_WITHIN <= other.ended()
                    && other.end().getA().equals(one.end().getA())
                    && other.end().getB().equals(one.end().getB()))
        .toList();
  }

  private static double least(List<Told> encounters) {
    return encounters.stream()
        .mapToDouble(each -> each.end().getMinDistance())
        .min()
        .orElse(Double.POSITIVE_INFINITY);
  }
}
