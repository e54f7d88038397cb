package io.nearmiss.app.report;

import io.nearmiss.app.summary.Summary;
import io.nearmiss.app.trace.PairTracer;
import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.EventType;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Gathers events into an incident report: one HTML page with no scripts and no links to anything
 * else, whose size does not grow with the number of encounters.
 */
public final class Report {
  private final Map<String, Incident> incidents = new HashMap<>();
  private final Map<String, String> names = new HashMap<>();

  /** Takes events in any order. A repeat, or a type newer than this release, changes nothing. */
  public void add(Event event) {
    if (event.getType() != EventType.UNKNOWN) {
      incidents
          .computeIfAbsent(event.getEncounter(), id -> new Incident(event, this::shared))
          .add(event, this::shared);
    }
  }

  public int encounters() {
    return incidents.size();
  }

  /** The page for stored events. A scene puts its obstacles and zones on the maps. */
  public String ofEvents(List<String> sources, @Nullable Scene scene) {
    return new ReportPage(sources, worstFirst(), new FloorPlan(scene), null, List.of())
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
    List<Incident> worstFirst = worstFirst();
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

  private List<Incident> worstFirst() {
    return incidents.values().stream().sorted(Incident.WORST_FIRST).toList();
  }

  private String shared(String name) {
    return names.computeIfAbsent(name, first -> first);
  }
}
