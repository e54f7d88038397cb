package io.nearmiss.app.report;

import static io.nearmiss.core.text.Counts.count;

import io.nearmiss.app.incident.Incident;
import io.nearmiss.app.incident.WarningTotals;
import java.util.List;

/** How the warnings turned out. A report with none has no such section. */
final class WarningsSection {
  private WarningsSection() {}

  static Html of(List<Incident> warnings) {
    if (warnings.isEmpty()) {
      return Html.NONE;
    }
    WarningTotals totals = new WarningTotals();
    warnings.forEach(totals::add);
    return Html.of(
        """
        <section id='warnings'><h2>Warnings</h2><div class='halves'><div>
        <p>Of {}, {} came true ({}). {} {}</p>
        <p class='note'>A warning comes true when the pair does come within its rule’s limit. One
        that does not may have been heeded.</p></div>{}</div></section>""",
        count(totals.count(), "warning", "warnings"),
        count(totals.cameTrue()),
        Words.percent((double) totals.cameTrue() / (double) totals.count()),
        leadTimes(totals),
        Html.when(
            totals.undecided() > 0,
            "{} undecided at the end.",
            count(totals.undecided(), "was", "were")),
        table(totals.leastTimesToContact()));
  }

  private static String leadTimes(WarningTotals totals) {
    if (totals.cameTrue() < 2) {
      return totals.cameTrue() == 0 ? "" : "It came " + seconds(totals.leadTime(0)) + " ahead.";
    }
    return "They came from %s to %s ahead, with a median of %s."
        .formatted(
            seconds(totals.leadTime(0)),
            seconds(totals.leadTime(1)),
            seconds(totals.leadTime(0.5)));
  }

  private static Html table(List<WarningTotals.Band> bands) {
    double most = (double) bands.stream().mapToLong(WarningTotals.Band::warnings).max().orElse(1);
    return Html.when(
        !bands.isEmpty(),
        """
        <table><thead><tr><th>Least time to contact of the others</th>
        <th class='number'>Warnings</th><th class='bar'></th></tr></thead><tbody>{}</tbody></table>""",
        Html.each(
            bands,
            band ->
                Html.of(
                    """
                    <tr><th scope='row'>{}</th><td class='number'>{}</td>
                    <td class='bar'>{}</td></tr>""",
                    band.label().replace('-', '–'),
                    count(band.warnings()),
                    Html.when(
                        band.warnings() > 0,
                        "<i class='warning' style='width:{}%'></i>",
                        100 * (double) band.warnings() / most))));
  }

  private static String seconds(double seconds) {
    return Words.number(seconds, 2) + "\u00a0s";
  }
}
