package io.nearmiss.core.rules;

import io.nearmiss.core.scene.Rule;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.scene.Zone;
import io.nearmiss.core.space.Bounds;
import io.nearmiss.core.space.FixedIndex;
import io.nearmiss.geometry.Hull;
import io.nearmiss.geometry.Proximity;
import io.nearmiss.geometry.Separation;
import io.nearmiss.geometry.Transform;
import io.nearmiss.geometry.TransformedShape;
import io.nearmiss.geometry.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Finds which of the zones that rules name hold a position. One per thread. */
public final class Zones {
  /** A pose on a zone's face, as on the floor of one that starts at z = 0, is in it. */
  private static final double FACE = 1e-6;

  private record Placed(Zone zone, TransformedShape shape) {}

  private final FixedIndex<Placed> index;
  private final TransformedShape point = new TransformedShape(Hull.of(0, 0, 0));
  private final Separation separation = new Separation();
  private final Workspace workspace = new Workspace();
  private final List<Placed> nearby = new ArrayList<>();

  public Zones(Scene scene) {
    List<Placed> named =
        scene.rules().stream()
            .map(Rule::zone)
            .filter(Objects::nonNull)
            .distinct()
            .map(Zones::place)
            .toList();
    index =
        new FixedIndex<>(
            named,
            placed ->
                new FixedIndex.Place(
                    placed.zone().site(), Bounds.of(placed.shape()).padded(FACE, FACE)));
  }

  /** The indices of the zones that hold the pose's position. */
  public List<Integer> holding(String site, Transform pose) {
    nearby.clear();
    index.forEachMeeting(site, Bounds.ofPoint(pose.x(), pose.y(), pose.z()), nearby::add);
    if (nearby.isEmpty()) {
      return List.of();
    }
    point.setPose(pose);
    List<Integer> holding = new ArrayList<>(nearby.size());
    for (Placed placed : nearby) {
      if (Proximity.signedDistance(placed.shape(), point, separation, workspace) <= FACE) {
        holding.add(placed.zone().index());
      }
    }
    return holding;
  }

  private static Placed place(Zone zone) {
    TransformedShape shape = new TransformedShape(zone.shape());
    shape.setPose(zone.placement());
    return new Placed(zone, shape);
  }
}
