package io.nearmiss.app.report;

import static io.nearmiss.core.text.Counts.count;

import io.nearmiss.app.incident.Incident;
import io.nearmiss.schemas.EndReason;
import java.util.List;
import java.util.stream.IntStream;

/** The worst encounters: a card each for those that have plots, and a table of the next. */
final class WorstEncounters {
  static final int MOST_PLOTTED = 6;
  private static final int MOST_LISTED = 25;

  private WorstEncounters() {}

  /** {@code plots} are those of the first few incidents, if there are poses to draw them from. */
  static Html section(List<Incident> worstFirst, List<Html> plots, Period period) {
    int listed = Math.min(MOST_LISTED, worstFirst.size());
    return Html.of(
        """
        <section id='worst'><h2>Worst encounters</h2>
        <p class='note'>{}, collisions first and then by least distance. Closing speed is at the hardest contact or, for a near
        miss, at its start.{}</p>{}{}</section>""",
        listed < worstFirst.size()
            ? "The worst " + listed + " of " + count(worstFirst.size())
            : "All encounters",
        Html.when(
            plots.isEmpty(),
            " Paths and distance plots need the poses: use <code>nearmiss replay --report</code>."),
        Html.join(
            IntStream.range(0, plots.size())
                .mapToObj(i -> card(i + 1, worstFirst.get(i), plots.get(i), period))),
        Html.when(
            listed > plots.size(),
            """
            <table class='wide'><thead><tr><th class='number'>#</th><th>Type</th><th>Pair</th>
            <th class='number'>Closest</th><th class='apart'>When</th><th>Where</th>
            <th class='number'>Closing</th><th class='number'>Lasted</th></tr></thead>
            <tbody>{}</tbody></table>""",
            Html.join(
                IntStream.range(plots.size(), listed)
                    .mapToObj(i -> row(i + 1, worstFirst.get(i), period)))));
  }

  /** A rank of 0 is not shown. */
  static Html card(int rank, Incident incident, Html plots, Period period) {
    return Html.of(
        """
        <article><h3>{} {} <span>{}</span> <small>{} – {}</small></h3>
        <div class='card'><dl><div><dt>Closest</dt><dd><b>{}</b></dd></div>
        <div><dt>When</dt><dd>{}</dd></div><div><dt>Lasted</dt><dd>{}</dd></div>
        <div><dt>Closing speed</dt><dd>{}</dd></div><div><dt>Where</dt><dd>{}</dd></div></dl>
        {}</div><p class='note'>Encounter <code>{}</code>{}</p></article>""",
        Html.when(rank > 0, "<span class='rank'>{}</span>", rank),
        type(incident),
        Html.pair(incident),
        Html.name(incident.classA()),
        Html.name(incident.classB()),
        Words.metres(incident.closest().distance()),
        period.moment(incident.closest().time()),
        length(incident),
        speed(incident),
        place(incident),
        plots,
        incident.id(),
        caveats(incident));
  }

  private static Html row(int rank, Incident incident, Period period) {
    return Html.of(
        """
        <tr><td class='number rank'>{}</td><td>{}</td>
        <th scope='row'>{}<br><small><code>{}</code>{}</small></th>
        <td class='number' data-label='Closest'>{}</td><td class='apart' data-label='When'>{}</td>
        <td data-label='Where'>{}</td><td class='number' data-label='Closing'>{}</td>
        <td class='number' data-label='Lasted'>{}</td></tr>""",
        rank,
        type(incident),
        Html.pair(incident),
        incident.id(),
        caveats(incident),
        Words.metres(incident.closest().distance()),
        period.moment(incident.closest().time()),
        place(incident),
        speed(incident),
        length(incident));
  }

  private static Html type(Incident incident) {
    return Html.of(
        "<span class='badge {}'>{}</span>",
        incident.outcome().key(),
        Words.capital(incident.label()));
  }

  private static Html place(Incident incident) {
    Double lat = incident.closest().lat();
    Double lon = incident.closest().lon();
    return Html.of(
        "{}x&nbsp;{}, y&nbsp;{}, z&nbsp;{}{}",
        Html.when(!incident.site().isEmpty(), "{}: ", Html.name(incident.site())),
        Words.number(incident.closest().point().x(), 1),
        Words.number(incident.closest().point().y(), 1),
        Words.number(incident.closest().point().z(), 1),
        lat == null || lon == null
            ? Html.NONE
            : Html.of("<br><small>{}°, {}°</small>", Words.number(lat, 6), Words.number(lon, 6)));
  }

  private static String speed(Incident incident) {
    return Words.number(incident.decisive().closingSpeed(), 2) + "\u00a0m/s";
  }

  private static String length(Incident incident) {
    return incident.hasEnded() ? Words.duration(incident.end() - incident.start()) : "still open";
  }

  private static String caveats(Incident incident) {
    Double uncertainty = incident.closest().uncertainty();
    return (incident.contacts() > 1 ? " · " + count(incident.contacts()) + " contacts" : "")
        + (uncertainty == null ? "" : " · distance uncertain by " + Words.metres(uncertainty))
        + (incident.held() ? " · rests on a held pose" : "")
        + (incident.hasEnded() && incident.last().reason() != EndReason.APART
            ? " · the watch ended before they parted"
            : "");
  }
}
