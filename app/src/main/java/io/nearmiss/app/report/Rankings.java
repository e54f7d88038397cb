package io.nearmiss.app.report;

import static io.nearmiss.core.text.Counts.count;

import io.nearmiss.app.incident.Incident;
import java.util.List;
import java.util.function.Function;

/** The tables of encounters by class pair and by body. */
final class Rankings {
  private static final int MOST_CLASS_PAIRS = 30;
  private static final int MOST_BODIES = 10;

  private Rankings() {}

  static Html classPairs(List<Incident> incidents) {
    List<IncidentGroup<Incident.Classes>> pairs =
        IncidentGroup.by(incidents, each -> List.of(each.classes()));
    return Html.of(
        "<section id='classes'><h2>Totals by class pair</h2>{}</section>",
        table(
            "Classes",
            pairs,
            Category.shownFor(incidents),
            MOST_CLASS_PAIRS,
            pair -> Html.classes(pair.key)));
  }

  static Html bodies(List<Incident> incidents) {
    List<IncidentGroup<String>> bodies =
        IncidentGroup.by(incidents, each -> List.of(each.a(), each.b()));
    return Html.of(
        "<section id='bodies'><h2>Bodies most involved</h2>{}</section>",
        table(
            "Body or obstacle", bodies, Category.shownFor(incidents), MOST_BODIES, Rankings::body));
  }

  private static Html body(IncidentGroup<String> body) {
    Incident worst = body.worst();
    String className = body.key.equals(worst.a()) ? worst.classA() : worst.classB();
    return Html.of("{} <small>{}</small>", Html.name(body.key), Html.name(className));
  }

  private static <K> Html table(
      String heading,
      List<IncidentGroup<K>> tallies,
      List<Category> shown,
      int most,
      Function<IncidentGroup<K>, Html> name) {
    double largest = tallies.get(0).total();
    return Html.of(
        """
        <table><thead><tr><th>{}</th><th class='bar'></th>{}
        <th class='number'>Closest</th></tr></thead>
        <tbody>{}</tbody></table>{}""",
        heading,
        Category.headings(shown),
        Html.join(
            tallies.stream().limit(most).map(each -> row(each, shown, name.apply(each), largest))),
        Html.when(
            tallies.size() > most,
            "<p class='note'>The {} with the most encounters, of {}.</p>",
            most,
            count(tallies.size())));
  }

  private static Html row(IncidentGroup<?> tally, List<Category> shown, Html name, double largest) {
    return Html.of(
        "<tr><th scope='row'>{}</th><td class='bar'>{}</td>{}<td class='number'>{}</td></tr>",
        name,
        Html.each(shown, each -> bar(each.style(), tally.count(each) / largest)),
        Category.cells(shown, tally),
        Words.metres(tally.worst().closest().distance()));
  }

  static Html bar(String style, double share) {
    return Html.when(share > 0, "<i class='{}' style='width:{}%'></i>", style, 99 * share);
  }
}
