package io.nearmiss.core.coverage;

import io.nearmiss.core.rules.Collider;
import io.nearmiss.core.rules.PairRules;
import io.nearmiss.core.scene.Model;
import io.nearmiss.core.scene.Obstacle;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.text.Micros;
import io.nearmiss.core.track.PresenceInterval;
import io.nearmiss.schemas.Status;
import io.nearmiss.schemas.StatusType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Finds the bodies and classes that have never been on a site with anything that they are watched
 * against. The stages cannot tell: they never see a pair that keeps its distance.
 */
public final class Pairing {
  private final Scene scene;
  private final PairRules rules;

  /** By site and model, up to two parties: groups, or bodies that have no group. */
  private final Map<String, Map<Integer, Set<String>>> parties = new TreeMap<>();

  /** By site, one obstacle of each class. Those on every site are under null. */
  private final Map<@Nullable String, Map<String, Collider>> obstacles = new HashMap<>();

  public Pairing(Scene scene) {
    this.scene = scene;
    this.rules = new PairRules(scene);
    for (Obstacle obstacle : scene.obstacles()) {
      obstacles
          .computeIfAbsent(obstacle.site(), site -> new HashMap<>())
          .putIfAbsent(obstacle.className(), rules.colliderOf(obstacle));
    }
  }

  public void add(PresenceInterval presence) {
    Set<String> known =
        parties
            .computeIfAbsent(presence.site(), site -> new TreeMap<>())
            .computeIfAbsent(presence.model(), model -> new HashSet<>());
    if (known.size() < 2) {
      known.add(party(presence));
    }
  }

  /** The {@code UNPAIRED} status of a body that was watched against nothing there, or else null. */
  public @Nullable Status aboutBody(PresenceInterval presence) {
    String site = presence.site();
    Collider body = rules.collider(presence.model());
    for (Map.Entry<Integer, Set<String>> others : modelsOn(site).entrySet()) {
      if (rules.canWatch(body, rules.collider(others.getKey()))
          && !others.getValue().equals(Set.of(party(presence)))) {
        return null;
      }
    }
    String elsewhere =
        parties.keySet().stream()
            .filter(
                other ->
                    !other.equals(site)
                        && modelsOn(other).keySet().stream()
                            .anyMatch(model -> rules.canWatch(body, rules.collider(model))))
            .findFirst()
            .orElse(null);
    // Obstacles that stand on every site do not excuse a body that has left out its site.
    boolean strayed = site.isEmpty() && elsewhere != null;
    if (facesObstacle(body, site) || (!strayed && facesObstacle(body, null))) {
      return null;
    }
    String detail =
        presence.body() + " was never on a site with anything that it is watched against";
    Status status =
        Notices.of(
            StatusType.UNPAIRED, elsewhere == null ? detail : detail + join(site, elsewhere));
    status.setBody(presence.body());
    status.setSite(site);
    status.setModel(scene.models().get(presence.model()).name());
    status.setSince(Micros.toInstant(presence.start()));
    return status;
  }

  /** The {@code UNPAIRED} statuses of classes whose bodies were watched only against each other. */
  public List<Status> aboutClasses() {

    Map<String, Set<String>> sitesOfClass = new HashMap<>();
    Map<String, Model> standIns = new LinkedHashMap<>();
    parties.forEach(
        (site, models) ->
            models
                .keySet()
                .forEach(
                    index -> {
                      Model model = scene.models().get(index);
                      standIns.putIfAbsent(model.className(), model);
                      sitesOfClass
                          .computeIfAbsent(model.className(), name -> new TreeSet<>())
                          .add(site);
                    }));
    Function<Model, Set<String>> sitesOf =
        model -> sitesOfClass.getOrDefault(model.className(), Set.of());
    List<Status> notices = new ArrayList<>();
    Set<Model> named = new HashSet<>();
    for (Model model : standIns.values()) {
      Set<String> sites = sitesOf.apply(model);
      List<Model> partners =
          standIns.values().stream()
              .filter(
                  other ->
                      other.index() != model.index()
                          && rules.canWatch(
                              rules.collider(model.index()), rules.collider(other.index())))
              .toList();
      boolean apart =
          partners.stream().allMatch(other -> Collections.disjoint(sites, sitesOf.apply(other)));
      // When two classes miss only each other, one notice says it all.
      if (apart && !named.containsAll(partners)) {
        named.add(model);
        String site = sites.iterator().next();
        Model partner = partners.get(0);
        // A body that is alone on its site gets a notice of its own, from aboutBody.
        if (modelsOn(site).values().stream().mapToInt(Set::size).sum() > 1) {
          notices.add(aboutClass(model, site, partner, sitesOf.apply(partner).iterator().next()));
        }
      }
    }
    return notices;
  }

  private static Status aboutClass(Model model, String site, Model partner, String partnersSite) {
    Status status =
        Notices.of(
            StatusType.UNPAIRED,
            "the class "
                + model.className()
                + " was never on a site with "
                + partner.className()
                + ", or with any other class that it is watched against"
                + join(site, partnersSite)
                + ", and otherwise a rule that ignores the pair");
    status.setSite(site);
    status.setModel(model.name());
    return status;
  }

  private static String join(String site, String other) {
    return "; if its site "
        + Notices.quoted(site)
        + " is the same floor as "
        + Notices.quoted(other)
        + ", add frames: {"
        + Notices.quoted(site)
        + ": {site: "
        + Notices.quoted(other)
        + "}} to the scene";
  }

  private boolean facesObstacle(Collider body, @Nullable String site) {
    return obstacles.getOrDefault(site, Map.of()).values().stream()
        .anyMatch(obstacle -> rules.canWatch(body, obstacle));
  }

  private Map<Integer, Set<String>> modelsOn(String site) {
    return parties.getOrDefault(site, Map.of());
  }

  private static String party(PresenceInterval presence) {
    return presence.group().isEmpty() ? "body " + presence.body() : "group " + presence.group();
  }
}
