package io.nearmiss.app.summary;

import static io.nearmiss.core.text.Counts.count;

import io.nearmiss.app.incident.Incident;
import io.nearmiss.app.incident.WarningTotals;
import io.nearmiss.core.text.Micros;
import io.nearmiss.core.text.Printable;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.Rejection;
import java.io.PrintWriter;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** A {@link Summary} for the terminal. */
public final class SummaryText {
  private static final int ROWS = 5;
  private static final int CLASS_PAIRS = 12;

  private final Summary summary;
  private final PrintWriter out;

  private SummaryText(Summary summary, PrintWriter out) {
    this.summary = summary;
    this.out = out;
  }

  public static void print(Summary summary, PrintWriter out) {
    SummaryText text = new SummaryText(summary, out);
    text.poses();
    if (summary.used() > 0) {
      text.encounters();
      text.forecasts();
      text.coverage();
      text.silence();
      text.sites();
    }
    summary.warnings().forEach(warning -> out.println("warning: " + warning));
  }

  private void poses() {
    String reasons =
        summary.rejectedByReason().entrySet().stream()
            .map(entry -> String.format(Locale.ROOT, "%,d %s", entry.getValue(), entry.getKey()))
            .collect(Collectors.joining(", ", " (", ")"));
    line(
        "Poses: %,d read, %,d used, %,d repeated, %,d rejected%s",
        summary.read(),
        summary.used(),
        summary.repeated(),
        summary.rejected(),
        summary.rejected() == 0 ? "" : reasons);
    if (summary.outliers() > 0) {
      line("  %,d of those used were passed over, as outliers or as stale", summary.outliers());
    }
    List<Rejection> shown = summary.firstRejections().stream().limit(2 * ROWS).toList();
    for (Rejection each : shown) {
      line("  %s:%d: %s", each.getSource(), each.getPosition(), each.getDetail());
    }
    more(summary.rejected() - shown.size(), "; --rejected FILE lists them all");
  }

  private void encounters() {
    line(
        "Encounters: %s%s and %s among %s over %s",
        count(summary.collisions(), "collision", "collisions"),
        summary.breachable() ? ", " + count(summary.breaches(), "breach", "breaches") : "",
        count(summary.nearMisses(), "near miss", "near misses"),
        count(summary.bodies().stream().filter(b -> b.poses() > 0).count(), "body", "bodies"),
        seconds(summary.end() - summary.start()));
    for (Summary.ClassPair pair : summary.encounters().stream().limit(CLASS_PAIRS).toList()) {
      line(
          "  %-28s %s, %s",
          pair.classA() + " / " + pair.classB(),
          count(pair.collisions(), "collision", "collisions")
              + (pair.breaches() > 0 ? ", " + count(pair.breaches(), "breach", "breaches") : ""),
          count(pair.nearMisses(), "near miss", "near misses"));
    }
    more(summary.encounters().size() - CLASS_PAIRS, "; --summary FILE lists them all");
    if (summary.possibleContacts() > 0) {
      line(
          "Possible contact in %s, which the noise cannot tell from a collision",
          count(summary.possibleContacts(), "near miss", "near misses"));
    }
    if (!summary.closestCalls().isEmpty()) {
      line("Closest calls:");
    }
    for (Event call : summary.closestCalls().stream().limit(ROWS).toList()) {
      line(
          "  %7.3f m  %s / %s at %s%s",
          call.getMinDistance(),
          call.getA(),
          call.getB(),
          Printable.time(call.getMinTime()),
          Incident.of(call).isPossibleContact() ? " (possible contact)" : "");
    }
  }

  private void forecasts() {
    WarningTotals totals = summary.forecasts();
    if (totals == null) {
      return;
    }
    line(
        "Warnings: %,d raised, %,d came true%s",
        totals.count(),
        totals.cameTrue(),
        totals.undecided() == 0
            ? ""
            : String.format(
                Locale.ROOT, ", %,d undecided when the watch ended", totals.undecided()));
    if (totals.cameTrue() > 0) {
      line(
          "  lead time: median %.2f s, from %.2f to %.2f s",
          totals.leadTime(0.5), totals.leadTime(0), totals.leadTime(1));
    }
    String bands =
        totals.leastTimesToContact().stream()
            .filter(band -> band.warnings() > 0)
            .map(band -> String.format(Locale.ROOT, "%,d at %s", band.warnings(), band.label()))
            .collect(Collectors.joining(", "));
    if (!bands.isEmpty()) {
      line("  least time to contact of the rest: %s", bands);
    }
  }

  private void coverage() {
    List<Summary.Body> troubled =
        summary.bodies().stream().filter(body -> !body.advice().isEmpty()).toList();
    line(
        "Unwatched: %s of the time from each body's first pose to the end; %s",
        percent(summary.unwatchedShare()), count(summary.jumps(), "jump", "jumps"));
    for (Summary.Body body : troubled.stream().limit(ROWS).toList()) {
      String share = seconds(body.unwatched()) + " of " + seconds(body.duration()) + "; ";
      line("  %s: %s%s", body.id(), body.unwatched() == 0 ? "" : share, body.advice());
    }
    more(troubled.size() - ROWS, "; --summary FILE lists them all");
  }

  private void silence() {
    List<Summary.Body> silent =
        summary.bodies().stream()
            .filter(body -> body.silentAtEnd() > 0)
            .sorted(Comparator.comparingLong(Summary.Body::silentAtEnd).reversed())
            .toList();
    if (!silent.isEmpty()) {
      line(
          "Lost before the end: %s; hold keeps a parked body in view",
          count(silent.size(), "body", "bodies"));
    }
    for (Summary.Body body : silent.stream().limit(ROWS).toList()) {
      line(
          "  %s: unwatched since %s, for the last %s",
          body.id(),
          Printable.time(Micros.toInstant(summary.end() - body.silentAtEnd())),
          seconds(body.silentAtEnd()));
    }
    more(silent.size() - ROWS, "; --summary FILE lists them all");
  }

  private void sites() {
    if (summary.sites().size() > 1) {
      String names =
          summary.sites().stream()
              .limit(ROWS)
              .map(site -> "'" + site + "'")
              .collect(Collectors.joining(", "));
      line(
          "Sites: %,d (%s%s), not watched against each other; frames joins maps of one floor",
          summary.sites().size(), names, summary.sites().size() > ROWS ? ", ..." : "");
    }
  }

  private void more(long count, String hint) {
    if (count > 0) {
      line("  and %,d more%s", count, hint);
    }
  }

  private void line(String format, Object... values) {
    out.println(Printable.of(String.format(Locale.ROOT, format, values)));
  }

  private static String seconds(long micros) {
    return String.format(
        Locale.ROOT, micros < 1_000_000 ? "%.3f s" : "%,.1f s", (double) micros / 1e6);
  }

  /** A little is never shown as none. */
  public static String percent(double share) {
    if (share == 0) {
      return "none";
    }
    return share < 0.001 ? "under 0.1%" : String.format(Locale.ROOT, "%.1f%%", 100 * share);
  }
}
