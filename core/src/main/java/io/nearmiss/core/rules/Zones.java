package io.nearmiss.core.rules;

import io.nearmiss.core.scene.Rule;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.scene.Zone;
import io.nearmiss.core.space.Bounds;
import io.nearmiss.core.space.FixedIndex;
import io.nearmiss.core.volume.PlacedShape;
import io.nearmiss.core.volume.Prism;
import io.nearmiss.core.volume.Volume;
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

  private record Part(Zone zone, Volume volume) {}

  private final FixedIndex<Part> index;
  private final TransformedShape point = new TransformedShape(Hull.of(0, 0, 0));
  private final Separation separation = new Separation();
  private final Workspace workspace = new Workspace();
  private final List<Part> nearby = new ArrayList<>();

  public Zones(Scene scene) {
    List<Part> named =
        scene.rules().stream()
            .map(Rule::zone)
            .filter(Objects::nonNull)
            .distinct()
            .flatMap(zone -> zone.volumes().stream().map(volume -> new Part(zone, volume)))
            .toList();
    index =
        new FixedIndex<>(
            named,
            part ->
                new FixedIndex.Place(
                    part.zone().site(), part.volume().bounds().padded(FACE, FACE)));
  }

  /** The indices of the zones that hold the pose's position. */
  public List<Integer> holding(String site, Transform pose) {
    nearby.clear();
    index.forEachMeeting(site, Bounds.ofPoint(pose.x(), pose.y(), pose.z()), nearby::add);
    if (nearby.isEmpty()) {
      return List.of();
    }
    List<Integer> holding = new ArrayList<>(nearby.size());
    for (Part part : nearby) {
      if (!holding.contains(part.zone().index()) && holds(part.volume(), pose)) {
        holding.add(part.zone().index());
      }
    }
    return holding;
  }

  private boolean holds(Volume volume, Transform pose) {
    if (volume instanceof PlacedShape placed) {
      point.setPose(pose);
      TransformedShape shape = new TransformedShape(placed.shape(), placed.placement());
      return Proximity.signedDistance(shape, point, separation, workspace) <= FACE;
    }
    return ((Prism) volume).holds(pose.position(), FACE);
  }
}
