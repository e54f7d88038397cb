package io.nearmiss.app.report;

import static io.nearmiss.app.report.CoverageSection.MOST_ROWS;
import static io.nearmiss.app.report.CoverageSection.bodies;

import io.nearmiss.app.command.Selection;
import io.nearmiss.core.coverage.Coverage;
import io.nearmiss.core.coverage.Lapse;
import io.nearmiss.core.coverage.Uptime;
import io.nearmiss.core.coverage.Uptime.Outage;
import io.nearmiss.core.text.Counts;
import io.nearmiss.core.text.Micros;
import io.nearmiss.core.text.Printable;
import io.nearmiss.schemas.Status;
import io.nearmiss.schemas.StatusType;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What went unwatched under a live monitor, by its status records. They may come in any order. */
final class StatusCoverage {
  private static final int MOST_CAUTIONS = 5;

  private record Row(String body, long unwatched, @Nullable Lapse atEnd, Status latest) {}

  private final Selection selection;
  private final Uptime uptime = new Uptime();
  private final Set<Status> statuses = new LinkedHashSet<>();
  private boolean any;
  private @Nullable Instant readAt;

  /** Only the selection's times count. Any body's silence can hide an encounter of a chosen one. */
  StatusCoverage(Selection selection) {
    this.selection = selection;
  }

  void add(Status status) {
    any = true;
    if (status.getType() == StatusType.HEARTBEAT || status.getType() == StatusType.STALLED) {
      uptime.add(status);
    } else if (bearsOnThePeriod(status)) {
      statuses.add(status);
    }
  }

  /** Says that the statuses are all that the monitor had written by a moment. */
  void readAt(Instant moment) {
    readAt = moment;
  }

  /** Pose times that the statuses reach. */
  LongStream span() {
    return uptime.span();
  }

  CoverageSection section(@Nullable Period period) {
    if (!any) {
      return CoverageSection.UNKNOWN;
    }
    if (period == null || period.start() == period.end()) {
      return CoverageSection.unknown(
          "the monitor watched nothing",
          Html.of("<p>No status shows that the monitor watched anything in this period.</p>"));
    }
    Coverage coverage = new Coverage();
    Map<String, Status> latestTrouble = new HashMap<>();
    for (Status status : statuses.stream().sorted(Comparator.comparing(Status::getTime)).toList()) {
      coverage.add(status);
      if (status.getBody() != null && !isGoodNews(status)) {
        latestTrouble.put(status.getBody(), status);
      }
    }
    List<Row> rows = rows(coverage, latestTrouble, period);
    List<Outage> outages = uptime.outages(period.start(), period.end());
    List<String> blindSpots = blindSpots(coverage, period);
    List<String> cautions = new ArrayList<>(sinceThePeriod());
    cautions.addAll(cautions(outages, blindSpots, coverage));
    double share = coverage.unwatchedShare(period.start(), period.end());
    // Neither an outage nor a blind spot has a share of the bodies' time.
    boolean exact = outages.isEmpty() && blindSpots.isEmpty() && !coverage.bodies().isEmpty();
    boolean complete = exact && rows.isEmpty();
    return new CoverageSection(
        exact ? Words.percent(share) : share > 0 ? "≥ " + Words.percent(share) : "Unknown",
        exact || share > 0
            ? "of the time of " + bodies(coverage.bodies().size())
            : "the statuses do not account for all of the period",
        complete,
        Html.of(
            "<p>{}{}</p>{}{}",
            complete ? "Every body that the statuses name was watched to the end." : "",
            outages.isEmpty() ? " The monitor was alerting throughout." : "",
            outages.isEmpty() ? Html.NONE : outageTable(outages, period),
            rows.isEmpty() ? Html.NONE : bodyTable(rows, period)),
        cautions,
        outages);
  }

  /** A period with no end given stops at the last pose, which would hide a monitor that died. */
  private List<String> sinceThePeriod() {
    Outage outage = selection.to() == Long.MAX_VALUE ? uptime.outageAtEnd(readAt) : null;
    if (outage == null) {
      return List.of();
    }
    return List.of(
        "The monitor has not been alerting since %s: %s."
            .formatted(
                Printable.time(Micros.toInstant(outage.start()), selection.zone()),
                Objects.requireNonNullElse(outage.cause(), "no heartbeat was found")));
  }

  /** A state that began before the period may last into it, so only what is over is left out. */
  private boolean bearsOnThePeriod(Status status) {
    Instant since = isGoodNews(status) ? null : status.getSince();
    boolean over = status.getUntil() != null && Micros.of(status.getUntil()) < selection.from();
    boolean unbounded = since == null && status.getType() == StatusType.MISSED;
    return !over
        && (unbounded
            || Micros.of(Objects.requireNonNullElse(since, status.getTime())) <= selection.to());
  }

  private static boolean isGoodNews(Status status) {
    return status.getType() == StatusType.FOUND || status.getType() == StatusType.RESUMED;
  }

  private static List<Row> rows(Coverage coverage, Map<String, Status> troubles, Period period) {
    List<Row> rows = new ArrayList<>();
    troubles.forEach(
        (body, latest) -> {
          long unwatched = coverage.unwatched(body, period.start(), period.end());
          Lapse lapse = coverage.lapseOf(body);
          // A lapse that ends by itself is already counted in the unwatched time.
          Lapse atEnd = lapse != null && lapse.endsByItself() ? null : lapse;
          boolean jumped =
              latest.getType() == StatusType.JUMPED
                  && Micros.of(latest.getTime()) >= period.start();
          if (unwatched > 0 || atEnd != null || jumped) {
            rows.add(new Row(body, unwatched, atEnd, latest));
          }
        });
    rows.sort(Comparator.comparingLong(Row::unwatched).reversed().thenComparing(Row::body));
    return rows;
  }

  private static List<String> blindSpots(Coverage coverage, Period period) {
    Stream<String> missed =
        coverage.missed().stream()
            .map(
                status ->
                    "poses %s to %s were never checked: %s"
                        .formatted(
                            status.getSince() == null
                                ? "up"
                                : "from " + period.moment(Micros.of(status.getSince())),
                            period.moment(
                                Micros.of(
                                    Objects.requireNonNullElse(
                                        status.getUntil(), status.getTime()))),
                            status.getDetail()));
    return Stream.concat(missed, notices(coverage, StatusType.UNPAIRED)).toList();
  }

  private static Stream<String> notices(Coverage coverage, StatusType type) {
    return coverage.notices().stream()
        .filter(each -> each.getType() == type)
        .map(Status::getDetail);
  }

  private static List<String> cautions(
      List<Outage> outages, List<String> blindSpots, Coverage coverage) {
    List<String> all = new ArrayList<>();
    if (!outages.isEmpty()) {
      all.add(
          "for %s of the period, nothing shows that the monitor was alerting. Encounters of that time are here only if it caught up later"
              .formatted(Words.duration(outages.stream().mapToLong(StatusCoverage::length).sum())));
    }
    all.addAll(blindSpots);
    notices(coverage, StatusType.UNUSED).forEach(all::add);
    List<String> shown = new ArrayList<>(all.subList(0, Math.min(all.size(), MOST_CAUTIONS)));
    if (all.size() > MOST_CAUTIONS) {
      shown.add(
          "the statuses hold " + Counts.count(all.size() - MOST_CAUTIONS) + " more such notices");
    }
    return shown.stream().map(sentence -> Words.capital(sentence + ".")).toList();
  }

  private static long length(Outage outage) {
    return outage.end() - outage.start();
  }

  private static Html outageTable(List<Outage> outages, Period period) {
    return Html.of(
        """
        <table class='wide'><thead><tr><th>The monitor was not alerting</th>
        <th class='number'>For</th><th class='apart'>Why</th></tr></thead>
        <tbody>{}</tbody></table>{}""",
        Html.join(
            outages.stream()
                .sorted(Comparator.comparingLong(StatusCoverage::length).reversed())
                .limit(MOST_ROWS)
                .sorted(Comparator.comparingLong(Outage::start))
                .map(
                    outage ->
                        Html.of(
                            """
                            <tr><th scope='row'>{} to {}</th><td class='number'>{}</td>
                            <td class='apart'>{}</td></tr>""",
                            period.moment(outage.start()),
                            period.moment(outage.end()),
                            Words.duration(length(outage)),
                            Objects.requireNonNullElse(outage.cause(), "no heartbeat was found")))),
        Html.when(
            outages.size() > MOST_ROWS,
            "<p class='note'>The {} longest of {}.</p>",
            MOST_ROWS,
            Counts.count(outages.size())));
  }

  private static Html bodyTable(List<Row> rows, Period period) {
    return Html.of(
        """
        <table class='wide'><thead><tr><th>Body</th><th class='number'>Unwatched</th>
        <th class='apart'>The latest cause</th></tr></thead><tbody>{}</tbody></table>{}""",
        Html.join(rows.stream().limit(MOST_ROWS).map(row -> bodyRow(row, period))),
        Html.when(
            rows.size() > MOST_ROWS,
            "<p class='note'>The {} least watched of {}.</p>",
            MOST_ROWS,
            bodies(rows.size())));
  }

  private static Html bodyRow(Row row, Period period) {
    Lapse atEnd = row.atEnd();
    Status cause = atEnd == null ? row.latest() : atEnd.status();
    return Html.of(
        """
        <tr><th scope='row'>{}</th><td class='number' data-label='Unwatched'>{}</td>
        <td class='apart'>{}{}{}</td></tr>""",
        Html.name(row.body()),
        cause.getType() == StatusType.UNPAIRED ? "always" : Words.duration(row.unwatched()),
        Words.of(cause.getType()),
        atEnd == null ? "" : " from " + period.moment(atEnd.since()) + " to the end",
        cause.getDetail().isEmpty() ? "" : ": " + cause.getDetail());
  }
}
