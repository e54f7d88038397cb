package io.nearmiss.app.summary;

import io.nearmiss.job.scene.Obstacle;
import io.nearmiss.job.scene.Scene;
import io.nearmiss.job.track.Stint;
import io.nearmiss.job.watch.Kind;
import io.nearmiss.job.watch.Watch;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds out whether any pair was ever watched. The stages cannot say: they never see a pair that
 * keeps its distance. Stints are kept only until one such pair is found.
 */
final class WatchedPairs {
  private record Placement(String site, int model) {}

  private final Watch watch;
  private final List<Stint> stints = new ArrayList<>();
  private final Set<Placement> triedAgainstObstacles = new HashSet<>();
  private boolean found;

  WatchedPairs(Scene scene) {
    this.watch = new Watch(scene);
  }

  void add(Stint stint) {
    if (found) {
      return;
    }
    stints.add(stint);
    found = facesObstacle(stint) || (Integer.bitCount(stints.size()) == 1 && twoMeet());
    if (found) {
      stints.clear();
    }
  }

  boolean any() {
    return found || twoMeet();
  }

  private boolean facesObstacle(Stint stint) {
    if (!triedAgainstObstacles.add(new Placement(stint.site(), stint.model()))) {
      return false;
    }
    Kind kind = watch.kind(stint.model());
    for (Obstacle obstacle : watch.scene().obstacles()) {
      boolean onSite = obstacle.site() == null || obstacle.site().equals(stint.site());
      if (onSite && watch.canWatch(kind, watch.kindOf(obstacle))) {
        return true;
      }
    }
    return false;
  }

  private boolean twoMeet() {
    stints.sort(Comparator.comparingLong(Stint::start));
    Map<String, List<Stint>> presentBySite = new HashMap<>();
    for (Stint stint : stints) {
      List<Stint> present = presentBySite.computeIfAbsent(stint.site(), site -> new ArrayList<>());
      present.removeIf(other -> other.end() < stint.start());
      if (present.stream().anyMatch(other -> areWatched(stint, other))) {
        return true;
      }
      present.add(stint);
    }
    return false;
  }

  private boolean areWatched(Stint one, Stint other) {
    return !one.body().equals(other.body())
        && (one.group().isEmpty() || !one.group().equals(other.group()))
        && watch.canWatch(watch.kind(one.model()), watch.kind(other.model()));
  }
}
