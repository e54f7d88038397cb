package io.nearmiss.app.report;

import static io.nearmiss.app.report.CoverageSection.MOST_ROWS;
import static io.nearmiss.app.report.CoverageSection.bodies;
import static io.nearmiss.core.text.Counts.count;

import io.nearmiss.app.summary.Summary;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What went unwatched in a replay. */
final class ReplayCoverage {
  private ReplayCoverage() {}

  static CoverageSection of(Summary summary) {
    double share = summary.unwatchedShare();
    boolean complete = share == 0 && summary.pairWatched() && summary.unwatched().isEmpty();
    return new CoverageSection(
        complete || share > 0 ? Words.percent(share) : "In part",
        complete || share > 0
            ? "of the time of " + bodies(summary.bodies().size())
            : "not every body was watched against others",
        complete,
        details(summary, complete),
        summary.warnings().stream().map(warning -> "Warning: " + warning + ".").toList(),
        List.of());
  }

  private static Html details(Summary summary, boolean complete) {
    List<Summary.Body> troubled =
        summary.bodies().stream()
            .filter(body -> !body.advice().isEmpty() || body.unwatched() + body.silentAtEnd() > 0)
            .toList();
    long held = summary.bodies().stream().mapToLong(Summary.Body::held).sum();
    return Html.of(
        """
        <p>{}{} Nothing is known of a body before its first pose.{}</p>
        <p>Of {} read, {} used, {} repeated and {} rejected{}. {}</p>{}""",
        complete ? "Every body was watched from its first pose to the end." : "",
        Html.when(
            summary.unwatchedShare() > 0,
            "Bodies went unwatched for {} of the time from their first poses to the end.",
            Words.percent(summary.unwatchedShare())),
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
        .map(each -> count(each.getValue()) + " " + Words.of(each.getKey()))
        .collect(Collectors.joining(", ", " (", ")"));
  }

  private static Html table(List<Summary.Body> troubled) {
    return Html.of(
        """
        <table class='wide'><thead><tr><th>Body</th><th class='number'>Unwatched</th>
        <th class='number'>Share</th><th class='number'>Gaps</th><th class='number'>Jumps</th>
        <th class='number'>Rejected</th><th class='apart'>Why, and what would help</th></tr></thead>
        <tbody>{}</tbody></table>{}""",
        Html.join(troubled.stream().limit(MOST_ROWS).map(ReplayCoverage::row)),
        Html.when(
            troubled.size() > MOST_ROWS,
            "<p class='note'>The {} least watched of {}; <code>--summary</code> lists them all.</p>",
            MOST_ROWS,
            bodies(troubled.size())));
  }

  private static Html row(Summary.Body body) {
    long unwatched = body.unwatched() + body.silentAtEnd();
    long known = body.duration() + body.silentAtEnd();
    String silence =
        body.silentAtEnd() == 0
            ? ""
            : "it had no usable pose in the last " + Words.duration(body.silentAtEnd());
    return Html.of(
        """
        <tr><th scope='row'>{}</th><td class='number' data-label='Unwatched'>{}</td>
        <td class='number' data-label='Share'>{}</td><td class='number' data-label='Gaps'>{}</td>
        <td class='number' data-label='Jumps'>{}</td><td class='number' data-label='Rejected'>{}</td>
        <td class='apart'>{}</td></tr>""",
        Html.name(body.id()),
        body.poses() == 0 ? "always" : Words.duration(unwatched),
        known == 0 ? "–" : Words.percent((double) unwatched / (double) known),
        count(body.gaps()),
        count(body.jumps()),
        count(body.rejected()),
        Stream.of(silence, body.advice())
            .filter(part -> !part.isEmpty())
            .collect(Collectors.joining("; ")));
  }
}
