package io.nearmiss.app.report;

import static io.nearmiss.core.text.Counts.count;

import io.nearmiss.app.incident.Incident;
import io.nearmiss.app.incident.Outcome;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The whole report.
 *
 * @param provenance where its facts come from
 * @param period null if there was neither a pose nor an event
 * @param incidents the encounters, worst first
 * @param warnings those raised in the period
 * @param plots those of the first few incidents
 * @param cautions reasons why the figures may not be the whole truth
 */
record ReportPage(
    Html provenance,
    @Nullable Period period,
    List<Incident> incidents,
    FloorPlan floorPlan,
    List<Incident> warnings,
    CoverageSection coverage,
    List<Html> plots,
    List<String> cautions) {

  Html html() {
    return Document.of(
        "Incident report",
        period,
        provenance,
        Html.of(
            "<dl class='figures'>{}{}{}</dl>{}{}{}{}",
            Html.each(Category.shownFor(incidents), this::total),
            worst(),
            coverage.figure(),
            Html.each(allCautions(), caution -> Html.of("<p class='caution'>{}</p>", caution)),
            period == null || incidents.isEmpty()
                ? Html.of("<section><h2>No encounters were recorded</h2></section>")
                : findings(period),
            WarningsSection.of(warnings),
            coverage.section()));
  }

  private Html findings(Period period) {
    return Html.of(
        "{}{}<div class='halves'><div>{}{}</div>{}</div>{}",
        Histograms.overTime(incidents, period, coverage.outages()),
        HotSpots.section(incidents, floorPlan),
        Rankings.classPairs(incidents),
        Histograms.distances(incidents),
        Rankings.bodies(incidents),
        WorstEncounters.section(incidents, plots, period));
  }

  private Html total(Category category) {
    long total = incidents.stream().filter(each -> each.outcome() == category.outcome).count();
    boolean mild = category == Category.NEAR_MISSES;
    long possible = mild ? incidents.stream().filter(Incident::isPossibleContact).count() : 0;
    return Html.of(
        "<div><dt>{}</dt><dd class='{}'>{}</dd><dd class='note'>of {}{}</dd></div>",
        Words.capital(category.plural),
        total > 0 && !mild ? "alarming" : "",
        count(total),
        count(incidents.size(), "encounter", "encounters"),
        Html.when(
            possible > 0,
            "; <b class='alarming'>{}</b>",
            count(possible, "possible contact", "possible contacts")));
  }

  /** How far a body went into an area is no overlap of two things, so breaches are left out. */
  private Html worst() {
    Incident worst =
        incidents.stream()
            .filter(each -> each.outcome() != Outcome.BREACH)
            .findFirst()
            .orElse(null);
    return Html.of(
        "<div><dt>{}</dt><dd>{}</dd><dd class='note'>{}</dd></div>",
        worst != null && worst.closest().distance() < 0 ? "Deepest overlap" : "Closest call",
        worst == null ? "None" : Words.metres(Math.abs(worst.closest().distance())),
        worst == null ? Html.NONE : Html.pair(worst));
  }

  private List<String> allCautions() {
    List<String> all = new ArrayList<>(cautions);
    all.addAll(coverage.cautions());
    long open = incidents.stream().filter(each -> !each.hasEnded()).count();
    if (open > 0) {
      all.add(
          count(open, "encounter was", "encounters were")
              + " still open when the events end, and may have come closer than shown.");
    }
    long straddling =
        incidents.stream()
            .filter(
                each ->
                    period != null && (each.start() < period.start() || each.end() > period.end()))
            .count();
    if (straddling > 0) {
      all.add(
          count(straddling, "encounter lies", "encounters lie")
              + " partly outside the period. Each is shown whole.");
    }
    return all;
  }
}
