package io.nearmiss.app.report;

import io.nearmiss.core.coverage.Uptime.Outage;
import io.nearmiss.core.text.Counts;
import java.util.List;

/**
 * What a report says of the time that went unwatched.
 *
 * @param headline the figure at the top of the page
 * @param complete whether all is known to have been watched
 * @param cautions what a reader must not miss, as sentences
 * @param outages to shade on the chart of encounters over time
 */
record CoverageSection(
    String headline,
    String note,
    boolean complete,
    Html details,
    List<String> cautions,
    List<Outage> outages) {
  static final int MOST_ROWS = 15;

  static final CoverageSection UNKNOWN =
      unknown(
          "events do not record it",
          Html.of(
              """
              <p>Events do not say when a body was silent or the monitor was down, so a quiet
              stretch above may not have been a safe one. Give <code>nearmiss report</code> the
              statuses too, or replay the poses with <code>nearmiss replay --report</code>.</p>"""));

  static CoverageSection unknown(String note, Html details) {
    return new CoverageSection("Unknown", note, false, details, List.of(), List.of());
  }

  Html figure() {
    return Html.of(
        """
        <div><dt><a href='#unwatched'>Unwatched</a></dt><dd class='{}'>{}</dd>
        <dd class='note'>{}</dd></div>""",
        complete ? "" : "doubtful",
        headline,
        note);
  }

  Html section() {
    return Html.of("<section id='unwatched'><h2>What went unwatched</h2>{}</section>", details);
  }

  static String bodies(long count) {
    return Counts.count(count, "body", "bodies");
  }
}
