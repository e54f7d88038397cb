package io.nearmiss.core.coverage;

import io.nearmiss.core.rules.Collider;
import io.nearmiss.core.rules.Padding;
import io.nearmiss.core.rules.PairRules;
import io.nearmiss.core.scene.GeoOrigin;
import io.nearmiss.core.scene.Model;
import io.nearmiss.core.scene.Obstacle;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.space.Bounds;
import io.nearmiss.core.track.PresenceInterval;
import io.nearmiss.core.volume.Prism;
import io.nearmiss.core.volume.Volume;
import io.nearmiss.schemas.Status;
import io.nearmiss.schemas.StatusType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the models that no body took, and the obstacles that no body came anywhere near. Either may
 * be a slip in the scene that hides collisions.
 */
public final class SceneUse {
  /**
   * An obstacle is out of the way if it is this far, in metres, from all that the bodies visited.
   */
  private static final double FAR_ACROSS = 100;

  private static final double FAR_UP = 10;

  /** An obstacle, and the box that it pads its own with. */
  private record Piece(@Nullable String site, Volume volume, Bounds padding) {
    Bounds reach() {
      return volume.bounds().padded(padding.maxX(), padding.maxZ());
    }
  }

  private final Scene scene;
  private final PairRules rules;
  private final BitSet modelsTaken = new BitSet();
  private final Map<String, Bounds> visitedBySite = new TreeMap<>();

  /** The obstacles that nothing has been near yet. Those from one file count as one. */
  private final Map<String, List<Piece>> unvisited = new LinkedHashMap<>();

  public SceneUse(Scene scene) {
    this.scene = scene;
    this.rules = new PairRules(scene);
    Padding padding = new Padding(scene);
    for (Obstacle obstacle : scene.obstacles()) {
      Bounds pad = padding.around(rules.colliderOf(obstacle), Bounds.ofPoint(0, 0, 0));
      unvisited
          .computeIfAbsent(obstacle.entry(), entry -> new ArrayList<>())
          .add(new Piece(obstacle.site(), obstacle.volume(), pad));
    }
  }

  public void add(PresenceInterval presence) {
    modelsTaken.set(presence.model());
    Collider body = rules.collider(presence.model());
    double reach = body.shape().reach();
    visitedBySite.merge(
        presence.site(),
        presence.visited().padded(reach + body.padAcross(), reach + body.padUp()),
        Bounds::union);
  }

  /** The {@code UNUSED} statuses so far. */
  public List<Status> notices() {
    List<Status> notices = new ArrayList<>();
    for (Model model : scene.models()) {
      if (!modelsTaken.get(model.index())) {
        Status status =
            Notices.of(
                StatusType.UNUSED,
                "no body took the model "
                    + model.name()
                    + "; check its match against the ids, where case counts and the first match wins");
        status.setModel(model.name());
        notices.add(status);
      }
    }
    unvisited
        .values()
        .removeIf(
            pieces ->
                pieces.stream()
                    .anyMatch(
                        piece -> visitedAround(piece).anyMatch(visited -> isNear(visited, piece))));
    unvisited.forEach(
        (id, pieces) -> {
          Status status =
              Notices.of(
                  StatusType.UNUSED,
                  "no body came anywhere near the obstacle " + id + ": " + why(pieces));
          status.setObstacle(id);
          notices.add(status);
        });
    return notices;
  }

  private String why(List<Piece> pieces) {
    Piece first = pieces.get(0);
    Bounds visited = visitedAround(first).reduce(Bounds::union).orElse(null);
    if (visited == null) {
      return "none was on its site; check its site, or join the sites with frames";
    }
    Bounds obstacle = pieces.stream().map(Piece::reach).reduce(first.reach(), Bounds::union);
    double below = obstacle.minZ() - visited.maxZ();
    double above = visited.minZ() - obstacle.maxZ();
    if (Math.max(below, above) > FAR_UP) {
      return String.format(
          Locale.ROOT,
          "all stayed %,.0f m or more %s it; check that altitudes and the scene count from the same level",
          Math.max(below, above),
          below > 0 ? "below" : "above");
    }
    return looksLikeDegrees(obstacle)
        ? "its x and y look like degrees, but are read as metres; write each point as {lat, lon}"
        : "check its position and the units of the poses";
  }

  private boolean looksLikeDegrees(Bounds obstacle) {
    GeoOrigin origin = scene.origin();
    Bounds around = obstacle.padded(1, Double.POSITIVE_INFINITY);
    return origin != null
        && (around.meets(Bounds.ofPoint(origin.lat(), origin.lon(), 0))
            || around.meets(Bounds.ofPoint(origin.lon(), origin.lat(), 0)));
  }

  private Stream<Bounds> visitedAround(Piece piece) {
    return piece.site() == null
        ? visitedBySite.values().stream()
        : Stream.ofNullable(visitedBySite.get(piece.site()));
  }

  private static boolean isNear(Bounds visited, Piece piece) {
    Bounds around =
        visited.padded(FAR_ACROSS + piece.padding().maxX(), FAR_UP + piece.padding().maxZ());
    // Bodies are meant to stay far from a fence, so it is in use once one is on its site.
    boolean fence = piece.volume() instanceof Prism prism && prism.isFence();
    return fence || (around.meets(piece.volume().bounds()) && piece.volume().mayMeet(around));
  }
}
