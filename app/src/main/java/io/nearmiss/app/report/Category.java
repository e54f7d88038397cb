package io.nearmiss.app.report;

import static io.nearmiss.core.text.Counts.count;

import io.nearmiss.app.incident.Incident;
import io.nearmiss.app.incident.Outcome;
import java.util.List;

/** What the report counts an encounter as, from the worst. */
enum Category {
  COLLISIONS(Outcome.COLLISION, "collision", "collisions"),
  BREACHES(Outcome.BREACH, "breach", "breaches"),
  NEAR_MISSES(Outcome.NEAR_MISS, "near miss", "near misses");

  final Outcome outcome;
  final String plural;
  private final String singular;

  Category(Outcome outcome, String singular, String plural) {
    this.outcome = outcome;
    this.singular = singular;
    this.plural = plural;
  }

  /** Most sites have nothing to breach, so breaches are shown only where there are some. */
  static List<Category> shownFor(List<Incident> incidents) {
    return incidents.stream().anyMatch(each -> each.outcome() == Outcome.BREACH)
        ? List.of(values())
        : List.of(COLLISIONS, NEAR_MISSES);
  }

  /** The CSS class that colours it. */
  String style() {
    return outcome.key();
  }

  String counted(long number) {
    return count(number, singular, plural);
  }

  static Html headings(List<Category> shown) {
    return Html.each(
        shown, each -> Html.of("<th class='number'>{}</th>", Words.capital(each.plural)));
  }

  static Html cells(List<Category> shown, IncidentGroup<?> group) {
    return Html.each(
        shown,
        each ->
            Html.of(
                "<td class='number{}'>{}</td>",
                each != NEAR_MISSES && group.count(each) > 0 ? " alarming" : "",
                count(group.count(each))));
  }
}
