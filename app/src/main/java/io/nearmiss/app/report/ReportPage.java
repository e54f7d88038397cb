package io.nearmiss.app.report;

import static io.nearmiss.core.text.Counts.count;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.nearmiss.app.incident.Incident;
import io.nearmiss.app.summary.Summary;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The whole document.
 *
 * @param incidents worst first
 * @param summary null for stored events
 * @param plots those of the first few incidents
 */
record ReportPage(
    List<String> sources,
    List<Incident> incidents,
    FloorPlan floorPlan,
    @Nullable Summary summary,
    List<Html> plots) {
  private static final int MOST_SOURCES = 4;

  Html html() {
    Period period = period();
    return Html.of(
        """
        <!doctype html>
        <html lang='en'><head><meta charset='utf-8'>
        <meta http-equiv='Content-Security-Policy' content="default-src 'none'; style-src 'unsafe-inline'">
        <meta name='viewport' content='width=device-width, initial-scale=1'>
        <title>Incident report{}</title><style>{}{}</style></head>
        <body><header><h1>Incident report</h1><p>{}</p><p class='note'>{} {}</p></header>
        <main><dl class='figures'>{}{}</dl>{}{}{}</main>
        <footer class='note'>Made by nearmiss. An encounter begins when a pair comes within its
        threshold, and counts once: as a collision if the shapes touched, else as a near miss.
        Distances are between the shapes themselves, and negative where they overlap. They are only
        as good as the poses.</footer></body></html>
        """,
        period == null ? "" : ": " + period.describe(),
        styleSheet("report.css"),
        styleSheet("plots.css"),
        period == null ? "" : period.describe(),
        summary == null ? "From the events stored in" : "From a replay of",
        sourceNames(),
        figures(),
        Coverage.figure(summary),
        Html.each(warnings(), warning -> Html.of("<p class='warning'>{}</p>", warning)),
        period == null || incidents.isEmpty()
            ? Html.of("<section><h2>No encounters were recorded</h2></section>")
            : findings(period),
        Coverage.section(summary));
  }

  private Html findings(Period period) {
    return Html.of(
        "{}{}<div class='halves'><div>{}{}</div>{}</div>{}",
        Histograms.overTime(incidents, period),
        HotSpots.section(incidents, floorPlan),
        Rankings.classPairs(incidents),
        Histograms.distances(incidents),
        Rankings.bodies(incidents),
        WorstEncounters.section(incidents, plots, period));
  }

  private Html figures() {
    long collisions = incidents.stream().filter(each -> each.collided()).count();
    String ofAll = "of " + count(incidents.size(), "encounter", "encounters");
    Incident worst = incidents.isEmpty() ? null : incidents.get(0);
    return Html.of(
        """
        <div><dt>Collisions</dt><dd class='{}'>{}</dd><dd class='note'>{}</dd></div>
        <div><dt>Near misses</dt><dd>{}</dd><dd class='note'>{}</dd></div>
        <div><dt>{}</dt><dd>{}</dd><dd class='note'>{}</dd></div>""",
        collisions > 0 ? "alarming" : "",
        count(collisions),
        ofAll,
        count(incidents.size() - collisions),
        ofAll,
        worst != null && worst.closest().distance() < 0 ? "Deepest overlap" : "Closest call",
        worst == null ? "None" : Words.metres(Math.abs(worst.closest().distance())),
        worst == null ? Html.NONE : Html.pair(worst));
  }

  private List<String> warnings() {
    List<String> warnings = new ArrayList<>();
    if (summary != null) {
      summary.warnings().forEach(warning -> warnings.add("Warning: " + warning));
    }
    long open = incidents.stream().filter(each -> !each.hasEnded()).count();
    if (open > 0) {
      warnings.add(
          count(open, "encounter was", "encounters were")
              + " still open when the events end, and may have come closer than shown.");
    }
    return warnings;
  }

  /** Null if there was neither a pose nor an event. */
  private @Nullable Period period() {
    LongStream poses =
        summary == null ? LongStream.empty() : LongStream.of(summary.start(), summary.end());
    LongStream events =
        incidents.stream().flatMapToLong(each -> LongStream.of(each.start(), each.end()));
    LongSummaryStatistics times = LongStream.concat(poses, events).summaryStatistics();
    return times.getCount() == 0 ? null : new Period(times.getMin(), times.getMax());
  }

  /** Names alone: a report gets mailed, and its readers need not learn anyone's folders. */
  private Html sourceNames() {
    Stream<String> names = sources.stream().limit(MOST_SOURCES).map(ReportPage::nameOf);
    return Html.of(
        "{}{}",
        Html.name(String.join(", ", names.toList())),
        Html.when(sources.size() > MOST_SOURCES, " and {} more", sources.size() - MOST_SOURCES));
  }

  private static String nameOf(String source) {
    return source.equals("-") ? "standard input" : new File(source).getName();
  }

  private static Html styleSheet(String name) {
    try (InputStream css = requireNonNull(ReportPage.class.getResourceAsStream(name), name)) {
      return Html.of(new String(css.readAllBytes(), UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
