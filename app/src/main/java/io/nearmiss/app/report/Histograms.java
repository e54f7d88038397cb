package io.nearmiss.app.report;

import io.nearmiss.app.incident.Incident;
import io.nearmiss.app.report.Plot.Point;
import io.nearmiss.core.coverage.Uptime.Outage;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;

/** The charts of encounters over time and of their closest distances. */
final class Histograms {
  private static final int MOST_BARS = 50;

  /** Distances are right to a millimetre, so narrower bars would show only noise. */
  private static final double NARROWEST_BAR = 0.001;

  /** The share of a bar's slot left empty on each side. */
  private static final double GUTTER = 0.08;

  private Histograms() {}

  static Html overTime(List<Incident> incidents, Period period, List<Outage> outages) {
    long width = period.step(MOST_BARS);
    ToLongFunction<Incident> barOf =
        each -> Math.floorDiv(period.local(Math.max(each.start(), period.start())), width);
    // Local time runs backwards once a year, so the period's ends need not be the outermost.
    LongSummaryStatistics range = incidents.stream().mapToLong(barOf).summaryStatistics();
    range.accept(Math.floorDiv(period.local(period.start()), width));
    range.accept(Math.floorDiv(period.local(period.end()) - 1, width));
    long first = range.getMin();
    long last = range.getMax();
    long step = Math.max(width, period.step(Axis.MOST_STEPS));
    Axis time =
        Axis.stepped(
            (double) (first * width),
            (double) ((last + 1) * width),
            (double) step,
            value -> period.tick(Math.round(value), step));
    Plot plot =
        bars(
            incidents,
            time,
            (double) width,
            barOf,
            bar -> "From " + period.localMoment(bar * width));
    outages.stream()
        .sorted(Comparator.comparingLong(outage -> outage.start() - outage.end()))
        .limit(MOST_BARS)
        .forEach(
            outage ->
                plot.box(
                    "unwatched",
                    new Point((double) period.local(outage.start()), 0),
                    new Point((double) period.local(outage.end()), plot.y.max()),
                    "The monitor was not alerting"));
    return Html.of(
        """
        <section id='time'><h2>Encounters over time</h2>
        <p class='note'>Encounters that began in each {}.{}</p>{}{}</section>""",
        Words.duration(width),
        outages.isEmpty() ? "" : " Grey marks time in which the monitor was not alerting.",
        plot.chart("Bar chart of encounters over time", period.axisTitle()),
        key(incidents));
  }

  static Html distances(List<Incident> incidents) {
    DoubleSummaryStatistics range =
        incidents.stream().mapToDouble(each -> each.closest().distance()).summaryStatistics();
    double low = Math.min(0, range.getMin());
    double high = Math.max(0, range.getMax());
    double width = Axis.roundUp(Math.max(NARROWEST_BAR, (high - low) / MOST_BARS));
    Axis distance =
        Axis.of(
            (double) distanceBar(low, width) * width,
            (double) (distanceBar(high, width) + 2) * width);
    Plot plot =
        bars(
            incidents,
            distance,
            width,
            each -> distanceBar(each.closest().distance(), width),
            bar -> "Up to " + Words.metres((double) (bar + 1) * width));
    plot.line("contact", List.of(new Point(0, 0), new Point(0, plot.y.max())));
    return Html.of(
        """
        <section id='distances'><h2>Closest distances</h2>
        <p class='note'>Encounters in steps of {}. Below zero, the shapes overlapped.</p>
        {}{}</section>""",
        Words.roundMetres(width),
        plot.chart("Bar chart of each encounter’s least distance", "least distance (m)"),
        key(incidents));
  }

  private static Html key(List<Incident> incidents) {
    return Html.of(
        "<p class='key'>{}</p>",
        Html.each(
            Category.shownFor(incidents),
            each -> Html.of("<span><i class='{}'></i>{}</span>", each.style(), each.plural)));
  }

  /** A bar holds its upper edge, so that a touch at exactly zero falls among the collisions. */
  private static long distanceBar(double distance, double width) {
    return (long) Math.ceil(distance / width) - 1;
  }

  private static Plot bars(
      List<Incident> incidents,
      Axis axis,
      double width,
      ToLongFunction<Incident> barOf,
      LongFunction<String> name) {
    List<IncidentGroup<Long>> bars =
        IncidentGroup.by(incidents, each -> List.of(barOf.applyAsLong(each)));
    Plot plot = new Plot(axis, Axis.counting(bars.get(0).total()));
    for (IncidentGroup<Long> bar : bars) {
      double left = (bar.key.doubleValue() + GUTTER) * width;
      double right = (bar.key.doubleValue() + 1 - GUTTER) * width;
      String tooltip = name.apply(bar.key) + ": " + bar.describe();
      int below = 0;
      for (Category category : Category.values()) {
        int above = below + bar.count(category);
        if (above > below) {
          plot.box(category.style(), new Point(left, below), new Point(right, above), tooltip);
        }
        below = above;
      }
    }
    return plot;
  }
}
