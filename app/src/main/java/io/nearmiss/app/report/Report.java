package io.nearmiss.app.report;

import io.nearmiss.app.incident.Closest;
import io.nearmiss.app.incident.Incident;
import io.nearmiss.app.incident.Incidents;
import io.nearmiss.app.summary.Summary;
import io.nearmiss.app.trace.PairTracer;
import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.schemas.Event;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Gathers events into an incident report: one HTML page with no scripts and no links to anything
 * else, whose size does not grow with the number of encounters.
 */
public final class Report {
  /** Metres and microseconds: far past any admitted pose, and well within what a plot can scale. */
  private static final double FARTHEST = 1e12;

  private static final long LATEST = Long.MAX_VALUE / 8;

  private final Incidents incidents = new Incidents();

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
    incidents.add(event);
  }

  int encounters() {
    return incidents.joinedAcrossRecordings().size();
  }

  /** The page for stored events. A scene puts its obstacles and zones on the maps. */
  public String ofEvents(List<String> sources, @Nullable Scene scene) {
    return new ReportPage(
            sources,
            worstFirst(incidents.joinedAcrossRecordings()),
            new FloorPlan(scene),
            null,
            List.of())
        .html()
        .toString();
  }

  /**
   * The page for a replay, which adds the worst encounters' plots and what went unwatched.
   *
   * @param admitted a second pass over the replay's readings
   */
  public String ofReplay(
      List<String> sources, Scene scene, Summary summary, Iterator<Reading> admitted) {
    List<Incident> worstFirst = worstFirst(incidents.all());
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
    return new ReportPage(sources, worstFirst, floorPlan, summary, plots).html().toString();
  }

  private static List<Incident> worstFirst(List<Incident> incidents) {
    return incidents.stream().sorted(Incident.WORST_FIRST).toList();
  }
}
