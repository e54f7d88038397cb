package io.nearmiss.app.output;

import io.nearmiss.app.incident.Incident;
import io.nearmiss.core.text.Printable;
import io.nearmiss.schemas.EndReason;
import io.nearmiss.schemas.Event;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Events as a table for people. Columns widen as longer values come. */
final class EventTable implements EventWriter {
  private static final List<String> HEADER =
      List.of("TIME", "TYPE", "A", "B", "DISTANCE", "THRESHOLD", "NOTE");
  private static final List<Boolean> RIGHT_ALIGNED = List.of(true, false, false, false, true, true);
  private static final int WIDEST_PADDING = 40;

  private final PrintWriter out;
  private final ZoneId zone;
  private final int[] widths = {9, 9, 12, 12, 8, 9};
  private boolean started;

  EventTable(PrintWriter out, ZoneId zone) {
    this.zone = zone;
    this.out = out;
  }

  @Override
  public void write(Event event) {
    List<String> cells =
        List.of(
            Printable.time(event.getTime(), zone),
            event.getType().name(),
            Printable.of(event.getA()),
            Printable.of(event.getB()),
            metres(event.getDistance()),
            metres(event.getThreshold()),
            note(event));
    for (int i = 0; i < widths.length; i++) {
      widths[i] = Math.max(widths[i], Math.min(WIDEST_PADDING, cells.get(i).length()));
    }
    if (!started) {
      started = true;
      print(HEADER);
    }
    print(cells);
  }

  private void print(List<String> cells) {
    StringBuilder line = new StringBuilder();
    for (int i = 0; i < widths.length; i++) {
      String padding = " ".repeat(Math.max(0, widths[i] - cells.get(i).length()));
      line.append(RIGHT_ALIGNED.get(i) ? padding + cells.get(i) : cells.get(i) + padding);
      line.append("  ");
    }
    out.println(line.append(cells.get(widths.length)).toString().stripTrailing());
  }

  private static String note(Event event) {
    List<String> parts = new ArrayList<>();
    if (event.getMinDistance() != null && event.getStarted() != null) {
      String lasted = Printable.seconds(Duration.between(event.getStarted(), event.getTime()));
      parts.add("closest " + metres(event.getMinDistance()) + ", lasted " + lasted + " s");
    } else if (event.getTimeToContact() != null) {
      parts.add(
          String.format(
              Locale.ROOT,
              "%.2f s to go, closing at %.2f m/s",
              event.getTimeToContact(),
              event.getClosingSpeed()));
    } else if (event.getMinTimeToContact() != null) {
      parts.add(
          event.getMinTimeToContact() == 0
              ? "came true"
              : String.format(Locale.ROOT, "least time to go %.2f s", event.getMinTimeToContact()));
    } else if (event.getReason() == null && event.getClosingSpeed() >= 0.005) {
      parts.add(String.format(Locale.ROOT, "closing at %.2f m/s", event.getClosingSpeed()));
    }
    if (event.getReason() != null && event.getReason() != EndReason.APART) {
      parts.add(event.getReason().name().toLowerCase(Locale.ROOT));
    }
    if (event.getMinDistance() != null && Incident.of(event).isPossibleContact()) {
      parts.add("possible contact");
    }
    if (event.getHeld()) {
      parts.add("held");
    }
    if (!event.getSite().isEmpty()) {
      parts.add("on " + Printable.of(event.getSite()));
    }
    return String.join(", ", parts);
  }

  // Adding zero turns -0.000 into 0.000.
  private static String metres(double length) {
    return String.format(Locale.ROOT, "%.3f m", Math.rint(length * 1e3) / 1e3 + 0.0);
  }
}
