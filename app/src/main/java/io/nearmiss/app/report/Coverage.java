package io.nearmiss.app.report;

import static io.nearmiss.core.text.Counts.count;

import io.nearmiss.app.summary.Summary;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How much went unwatched: the headline figure and its section. */
final class Coverage {
  private static final int MOST_BODIES = 15;

  private Coverage() {}

  static Html figure(@Nullable Summary summary) {
    boolean complete = summary != null && summary.unwatchedShare() == 0;
    return Html.of(
        """
        <div><dt><a href='#unwatched'>Unwatched</a></dt><dd class='{}'>{}</dd>
        <dd class='note'>{}</dd></div>""",
        complete ? "" : "doubtful",
        summary == null ? "Unknown" : Words.percent(summary.unwatchedShare()),
        summary == null
            ? "events do not record it"
            : "of the time of " + bodies(summary.bodies().size()));
  }

  static Html section(@Nullable Summary summary) {
    return Html.of(
        "<section id='unwatched'><h2>What went unwatched</h2>{}</section>",
        summary == null
            ? Html.of(
                """
                <p>Stored events do not say when a body was silent, or which poses were rejected, so
                a quiet stretch above may not have been a safe one. To measure that, replay the
                poses with <code>nearmiss replay --report</code>.</p>""")
            : details(summary));
  }

  private static Html details(Summary summary) {
    List<Summary.Body> troubled =
        summary.bodies().stream().filter(body -> !body.advice().isEmpty()).toList();
    long held = summary.bodies().stream().mapToLong(Summary.Body::held).sum();
    return Html.of(
        """
        <p>{} Nothing is known of a body before its first pose or after its last.{}</p>
        <p>Of {} read, {} used, {} repeated and {} rejected{}. {}</p>{}""",
        summary.unwatchedShare() == 0
            ? "Every body was present from its first pose to its last."
            : "Bodies were absent for "
                + Words.percent(summary.unwatchedShare())
                + " of the time between their first and last poses.",
        held == 0
            ? ""
            : " Silent bodies were taken to stand still for " + Words.duration(held) + " in all.",
        count(summary.read(), "pose", "poses"),
        count(summary.used(), "was", "were"),
        count(summary.repeated()),
        count(summary.rejected()),
        reasons(summary),
        summary.jumps() == 0
            ? "No body jumped."
            : "Bodies jumped " + count(summary.jumps(), "time.", "times."),
        troubled.isEmpty() ? Html.NONE : table(troubled));
  }

  private static String reasons(Summary summary) {
    if (summary.rejected() == 0) {
      return "";
    }
    return summary.rejectedByReason().entrySet().stream()
        .map(
            each ->
                count(each.getValue())
                    + " "
                    + each.getKey().name().toLowerCase(Locale.ROOT).replace('_', ' '))
        .collect(Collectors.joining(", ", " (", ")"));
  }

  private static Html table(List<Summary.Body> troubled) {
    return Html.of(
        """
        <table class='wide'><thead><tr><th>Body</th><th class='number'>Unwatched</th>
        <th class='number'>Share</th><th class='number'>Gaps</th><th class='number'>Jumps</th>
        <th class='number'>Rejected</th><th class='apart'>What would help</th></tr></thead>
        <tbody>{}</tbody></table>{}""",
        Html.join(troubled.stream().limit(MOST_BODIES).map(Coverage::row)),
        Html.when(
            troubled.size() > MOST_BODIES,
            "<p class='note'>The {} least watched of {}; <code>--summary</code> lists them all.</p>",
            MOST_BODIES,
            bodies(troubled.size())));
  }

  private static Html row(Summary.Body body) {
    return Html.of(
        """
        <tr><th scope='row'>{}</th><td class='number' data-label='Unwatched'>{}</td>
        <td class='number' data-label='Share'>{}</td><td class='number' data-label='Gaps'>{}</td>
        <td class='number' data-label='Jumps'>{}</td><td class='number' data-label='Rejected'>{}</td>
        <td class='apart'>{}</td></tr>""",
        Html.name(body.id()),
        Words.duration(body.unwatched()),
        body.duration() == 0
            ? "–"
            : Words.percent((double) body.unwatched() / (double) body.duration()),
        count(body.gaps()),
        count(body.jumps()),
        count(body.rejected()),
        body.advice());
  }

  private static String bodies(long count) {
    return count(count, "body", "bodies");
  }
}
