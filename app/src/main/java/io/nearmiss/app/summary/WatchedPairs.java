package io.nearmiss.app.summary;

import io.nearmiss.core.rules.Collider;
import io.nearmiss.core.rules.PairRules;
import io.nearmiss.core.scene.Obstacle;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.track.PresenceInterval;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds out whether any pair was ever watched. The stages cannot say: they never see a pair that
 * keeps its distance. Presence intervals are kept only until one such pair is found.
 */
final class WatchedPairs {
  private record Placement(String site, int model) {}

  private final PairRules rules;
  private final List<PresenceInterval> presences = new ArrayList<>();
  private final Set<Placement> triedAgainstObstacles = new HashSet<>();
  private boolean found;

  WatchedPairs(Scene scene) {
    this.rules = new PairRules(scene);
  }

  void add(PresenceInterval presence) {
    if (found) {
      return;
    }
    presences.add(presence);
    found = facesObstacle(presence) || (Integer.bitCount(presences.size()) == 1 && twoMeet());
    if (found) {
      presences.clear();
    }
  }

  boolean any() {
    return found || twoMeet();
  }

  private boolean facesObstacle(PresenceInterval presence) {
    if (!triedAgainstObstacles.add(new Placement(presence.site(), presence.model()))) {
      return false;
    }
    Collider collider = rules.collider(presence.model());
    for (Obstacle obstacle : rules.scene().obstacles()) {
      boolean onSite = obstacle.site() == null || obstacle.site().equals(presence.site());
      if (onSite && rules.canWatch(collider, rules.colliderOf(obstacle))) {
        return true;
      }
    }
    return false;
  }

  private boolean twoMeet() {
    presences.sort(Comparator.comparingLong(PresenceInterval::start));
    Map<String, List<PresenceInterval>> presentBySite = new HashMap<>();
    for (PresenceInterval presence : presences) {
      List<PresenceInterval> present =
          presentBySite.computeIfAbsent(presence.site(), site -> new ArrayList<>());
      present.removeIf(other -> other.end() < presence.start());
      if (present.stream().anyMatch(other -> areWatched(presence, other))) {
        return true;
      }
      present.add(presence);
    }
    return false;
  }

  private boolean areWatched(PresenceInterval one, PresenceInterval other) {
    return !one.body().equals(other.body())
        && (one.group().isEmpty() || !one.group().equals(other.group()))
        && rules.canWatch(rules.collider(one.model()), rules.collider(other.model()));
  }
}
