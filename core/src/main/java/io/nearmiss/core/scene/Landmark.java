package io.nearmiss.core.scene;

import io.nearmiss.core.space.Bounds;
import io.nearmiss.core.volume.Prism;
import io.nearmiss.core.volume.Volume;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An obstacle, or a part of a zone, as maps show it.
 *
 * @param site null if it stands on every site
 */
public record Landmark(String name, Kind kind, @Nullable String site, Volume volume) {
  /** In the order to paint them in. */
  public enum Kind {
    ZONE,
    /** An obstacle that keeps bodies in. */
    FENCE,
    /** An obstacle that is not solid. */
    AREA,
    OBSTACLE
  }

  /** All that stands in a scene, in the order to paint it in. */
  public static List<Landmark> allOf(Scene scene) {
    return Stream.concat(
            scene.zones().stream().flatMap(Landmark::partsOf),
            scene.obstacles().stream().map(Landmark::of))
        .sorted(Comparator.comparing(Landmark::kind))
        .toList();
  }

  public static Stream<Landmark> partsOf(Zone zone) {
    return zone.volumes().stream()
        .map(part -> new Landmark(zone.name(), Kind.ZONE, zone.site(), part));
  }

  public static Landmark of(Obstacle obstacle) {
    boolean fence = obstacle.volume() instanceof Prism prism && prism.isFence();
    Kind kind = obstacle.solid() ? Kind.OBSTACLE : fence ? Kind.FENCE : Kind.AREA;
    return new Landmark(obstacle.id(), kind, obstacle.site(), obstacle.volume());
  }

  /** A box around what is drawn. For a fence, that is what it keeps in. */
  public Bounds extent() {
    return volume instanceof Prism prism ? prism.extent() : volume.bounds();
  }

  public boolean isOn(String otherSite) {
    return site == null || site.equals(otherSite);
  }
}
