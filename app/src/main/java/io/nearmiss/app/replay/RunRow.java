package io.nearmiss.app.replay;

import static io.nearmiss.core.text.Counts.count;

import io.nearmiss.app.output.Cells;
import io.nearmiss.app.summary.Summary;
import io.nearmiss.app.summary.SummaryText;
import io.nearmiss.app.trace.ClosestApproach.Closest;
import io.nearmiss.core.text.Micros;
import io.nearmiss.core.text.Printable;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;

/** One run's figures, as a row of CSV and as a line of a table. */
record RunRow(List<String> cells, List<String> shown) {
  static final List<String> COLUMNS =
      List.of(
          "run",
          "min_distance",
          "a",
          "b",
          "min_time",
          "collisions",
          "near_misses",
          "breaches",
          "warnings",
          "bodies",
          "poses",
          "rejected",
          "duration",
          "unwatched_share",
          "note");

  static final List<String> HEADINGS =
      List.of("RUN", "COLLISIONS", "NEAR MISSES", "UNWATCHED", "CLOSEST", "");

  static RunRow of(String run, Replayer.Result result, ZoneId zone) {
    Summary summary = result.summary();
    Closest closest = result.closest();
    List<String> cells = new ArrayList<>(List.of(Cells.text(run)));
    cells.addAll(
        closest == null
            ? List.of("", "", "", "")
            : List.of(
                Cells.number(closest.distance()),
                Cells.text(closest.a()),
                Cells.text(closest.b()),
                Cells.time(closest.time())));
    long warnings = summary.forecasts() == null ? 0 : summary.forecasts().count();
    long bodies = summary.bodies().stream().filter(body -> body.poses() > 0).count();
    LongStream.of(
            summary.collisions(),
            summary.nearMisses(),
            summary.breaches(),
            warnings,
            bodies,
            summary.used(),
            summary.rejected())
        .forEach(count -> cells.add(Long.toString(count)));
    cells.add(Cells.number((double) (summary.end() - summary.start()) / 1e6));
    cells.add(Cells.number(summary.unwatchedShare()));
    cells.add(Cells.text(String.join(". ", summary.warnings())));

    List<String> remarks =
        new ArrayList<>(
            List.of(
                closest == null
                    ? "no pair to measure"
                    : closest.a()
                        + " / "
                        + closest.b()
                        + " at "
                        + Printable.time(Micros.toInstant(closest.time()), zone)));
    if (summary.breaches() > 0) {
      remarks.add(count(summary.breaches(), "breach", "breaches"));
    }
    if (summary.rejected() > 0) {
      remarks.add(count(summary.rejected(), "record", "records") + " rejected");
    }
    return new RunRow(
        cells,
        List.of(
            run,
            count(summary.collisions()),
            count(summary.nearMisses()),
            SummaryText.percent(summary.unwatchedShare()),
            closest == null ? "" : String.format(Locale.ROOT, "%.3f m", closest.distance()),
            String.join("; ", remarks)));
  }

  /** Its counts stay empty, so that it cannot pass for a clean run. */
  static RunRow failed(String run, String why) {
    List<String> cells = new ArrayList<>(Collections.nCopies(COLUMNS.size(), ""));
    cells.set(0, Cells.text(run));
    cells.set(cells.size() - 1, "not replayed: " + why);
    return new RunRow(cells, List.of(run, "", "", "", "", "not replayed"));
  }
}
