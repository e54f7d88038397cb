package io.nearmiss.app.report;

import io.nearmiss.app.command.Selection;
import io.nearmiss.app.incident.Closest;
import io.nearmiss.app.incident.Incident;
import io.nearmiss.app.incident.Incidents;
import io.nearmiss.app.summary.Summary;
import io.nearmiss.app.trace.PairTracer;
import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.scene.Glob;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.Status;
import java.io.File;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gathers events into an incident report: one HTML page with no scripts and no links to anything
 * else, whose size does not grow with the number of encounters.
 */
public final class Report {
  /** Metres and microseconds: far past any admitted pose, and well within what a plot can scale. */
  private static final double FARTHEST = 1e12;

  private static final long LATEST = Long.MAX_VALUE / 8;

  private static final int MOST_SOURCES = 4;

  private final Selection selection;
  private final StatusCoverage statuses;
  private final Incidents incidents = new Incidents();
  private final List<String> cautions = new ArrayList<>();

  /** A report of the encounters that touch the selection's period and involve any of its bodies. */
  public Report(Selection selection) {
    this.selection = selection;
    this.statuses = new StatusCoverage(selection);
  }

  /** Takes events in any order. A repeat, or a type newer than this release, changes nothing. */
  public void add(Event event) {
    Incident alone = Incident.of(event);
    Closest closest = alone.closest();
    if (!(Math.abs(closest.distance()) + closest.point().length() <= FARTHEST
        && alone.start() >= -LATEST
        && alone.end() <= LATEST)) {
      throw new UnusableInputException(
          "encounter "
              + alone.id()
              + " has a time, a place or a distance that no run could have given");
    }
    if (selection.hasBody(alone.a()) || selection.hasBody(alone.b())) {
      incidents.add(event);
    }
  }

  /** Takes a live monitor's statuses, in any order. */
  void add(Status status) {
    LongSummaryStatistics times =
        Stream.of(status.getTime(), status.getSince(), status.getUntil(), status.getNewestPose())
            .filter(Objects::nonNull)
            .mapToLong(Instant::getEpochSecond)
            .summaryStatistics();
    if (Math.max(-times.getMin(), times.getMax()) > LATEST / 1_000_000) {
      throw new UnusableInputException("a status has a time that no run could have given");
    }
    statuses.add(status);
  }

  /** Says that the statuses are all that the monitor had written by a moment. */
  void readAt(Instant moment) {
    statuses.readAt(moment);
  }

  /** Adds a sentence on why the events may be incomplete. */
  void caution(String sentence) {
    cautions.add(sentence);
  }

  /** The page for stored events. A scene puts its obstacles and zones on the maps. */
  ReportPage ofEvents(List<String> sources, @Nullable Scene scene) {
    List<Incident> joined = incidents.joinedAcrossRecordings();
    List<Incident> worstFirst = chosen(joined, false);
    List<Incident> warnings = chosen(joined, true);
    Period period =
        period(
            worstFirst,
            LongStream.concat(statuses.span(), warnings.stream().mapToLong(Incident::start)));
    return new ReportPage(
        provenance("From the records stored in", sources),
        period,
        worstFirst,
        new FloorPlan(scene),
        warnings,
        statuses.section(period),
        List.of(),
        cautions);
  }

  /**
   * The page for a replay, which adds the worst encounters' plots and what went unwatched.
   *
   * @param admitted a second pass over the replay's readings
   */
  public String ofReplay(
      List<String> sources, Scene scene, Summary summary, Iterator<Reading> admitted) {
    List<Incident> worstFirst =
        incidents.all().stream()
            .filter(each -> !each.isWarning())
            .sorted(Incident.WORST_FIRST)
            .toList();
    List<PairTracer> tracers =
        worstFirst.stream()
            .limit(WorstEncounters.MOST_PLOTTED)
            .map(incident -> EncounterPlots.tracer(incident, scene))
            .toList();
    while (!tracers.isEmpty() && admitted.hasNext()) {
      if (admitted.next() instanceof ReceivedPose pose) {
        tracers.forEach(tracer -> tracer.accept(pose));
      }
    }
    FloorPlan floorPlan = new FloorPlan(scene);
    List<Html> plots =
        IntStream.range(0, tracers.size())
            .mapToObj(i -> EncounterPlots.of(worstFirst.get(i), tracers.get(i).finish(), floorPlan))
            .toList();
    return new ReportPage(
            provenance("From a replay of", sources),
            // Holds are played out after the last pose, which must not read as a quiet time.
            period(
                List.of(),
                LongStream.concat(
                    LongStream.of(summary.start(), summary.end()),
                    worstFirst.stream().mapToLong(Incident::start))),
            worstFirst,
            floorPlan,
            incidents.all().stream().filter(Incident::isWarning).toList(),
            ReplayCoverage.of(summary),
            plots,
            cautions)
        .html()
        .toString();
  }

  private List<Incident> chosen(List<Incident> all, boolean warnings) {
    return all.stream()
        .filter(each -> each.isWarning() == warnings && each.start() <= selection.to())
        .filter(each -> !each.hasEnded() || each.end() >= selection.from())
        .sorted(Incident.WORST_FIRST)
        .toList();
  }

  /** The chosen period. Where that is open, it reaches as far as what is known. */
  private @Nullable Period period(List<Incident> shown, LongStream known) {
    LongSummaryStatistics times =
        Stream.of(
                known,
                shown.stream().flatMapToLong(each -> LongStream.of(each.start(), each.end())),
                LongStream.of(selection.from(), selection.to())
                    .filter(time -> time != Long.MIN_VALUE && time != Long.MAX_VALUE))
            .flatMapToLong(stream -> stream)
            .summaryStatistics();
    return times.getCount() == 0
        ? null
        : new Period(
            Math.max(times.getMin(), selection.from()),
            Math.min(times.getMax(), selection.to()),
            selection.zone());
  }

  /** Names alone: a report gets mailed, and its readers need not learn anyone's folders. */
  private Html provenance(String opening, List<String> sources) {
    Stream<String> names =
        sources.stream()
            .limit(MOST_SOURCES)
            .map(source -> source.equals("-") ? "standard input" : new File(source).getName());
    return Html.of(
        "{} {}{}{}",
        opening,
        Html.name(String.join(", ", names.toList())),
        Html.when(sources.size() > MOST_SOURCES, " and {} more", sources.size() - MOST_SOURCES),
        Html.when(
            !selection.bodies().isEmpty(),
            ". <b>Only for {}</b>",
            Html.name(
                selection.bodies().stream()
                    .map(Glob::toString)
                    .collect(Collectors.joining(", ")))));
  }
}
