package io.nearmiss.app.oracle;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;

import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.formats.json.RecordJson;
import io.nearmiss.schemas.Event;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Checks events against a brute-force look at every pair. It shares no code with the job but the
 * parsed scene and the distance between shapes at rest. It does not know {@code smooth}.
 */
final class Oracle {
  private final Scene scene;
  private final Distances distances = new Distances();
  private final List<Timeline> timelines = new ArrayList<>();

  /** Takes poses that are all usable, each body's in time order. */
  Oracle(Scene scene, List<ReceivedPose> poses) {
    this.scene = scene;
    poses.stream()
        .collect(groupingBy(ReceivedPose::body))
        .values()
        .forEach(own -> timelines.add(Timeline.of(own, scene)));
    scene.obstacles().forEach(obstacle -> timelines.add(Timeline.of(obstacle)));
    timelines.sort(comparing(timeline -> timeline.id().codePoints().toArray(), Arrays::compare));
  }

  /** For each pair whose events are wrong, the first fault and the poses around it. */
  List<String> disagreements(List<Event> events) {
    Map<List<String>, List<Event>> byPair = new HashMap<>();
    for (Event event : events) {
      byPair
          .computeIfAbsent(List.of(event.getA(), event.getB()), p -> new ArrayList<>())
          .add(event);
    }
    List<Set<String>> sites = timelines.stream().map(Oracle::sitesOf).toList();
    List<String> found = new ArrayList<>();
    for (int i = 0; i < timelines.size(); i++) {
      for (int j = i + 1; j < timelines.size(); j++) {
        Timeline a = timelines.get(i);
        Timeline b = timelines.get(j);
        if ((a.poses().isEmpty() && b.poses().isEmpty()) || !canMeet(sites.get(i), sites.get(j))) {
          continue;
        }
        List<Event> own = byPair.remove(List.of(a.id(), b.id()));
        List<Encounter> encounters = own == null ? List.of() : Encounter.in(own);
        try {
          Map<Boolean, List<Encounter>> warned =
              encounters.stream()
                  .collect(Collectors.partitioningBy(each -> Encounter.isOfWarning(each.first())));
          new PairCheck(a, b, warned.get(false), scene, distances).run();
          new WarningCheck(a, b, warned.get(true), scene, distances).run();
        } catch (PairCheck.Disagreement e) {
          found.add(report(a, b, encounters, e));
        }
      }
    }
    byPair.keySet().forEach(pair -> found.add(pair + " cannot meet, or is in the wrong order"));
    return found;
  }

  private static Set<String> sitesOf(Timeline timeline) {
    Set<String> sites = new HashSet<>();
    timeline.stretches().values().forEach(stretch -> sites.add(stretch.site()));
    return sites;
  }

  private static boolean canMeet(Set<String> some, Set<String> others) {
    return some.contains(null) || others.contains(null) || !Collections.disjoint(some, others);
  }

  private static String report(
      Timeline a, Timeline b, List<Encounter> encounters, PairCheck.Disagreement fault) {
    List<String> lines = new ArrayList<>();
    lines.add(a.id() + " and " + b.id() + ": " + fault.getMessage());
    for (Timeline timeline : List.of(a, b)) {
      int next = (int) timeline.poses().stream().filter(pose -> pose.time() < fault.time).count();
      timeline.poses().stream()
          .skip(Math.max(0, next - 1))
          .limit(3)
          .forEach(pose -> lines.add(RecordJson.write(pose.toAvro())));
    }
    encounters.stream()
        .filter(encounter -> encounter.start() <= fault.time && fault.time <= encounter.end())
        .flatMap(encounter -> encounter.events().stream())
        .forEach(event -> lines.add(RecordJson.write(event)));
    return String.join("\n  ", lines);
  }
}
