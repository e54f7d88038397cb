package io.nearmiss.app.check;

import static io.nearmiss.app.check.Figures.plain;

import io.nearmiss.core.scene.Landmark;
import io.nearmiss.core.scene.Model;
import io.nearmiss.core.scene.Obstacle;
import io.nearmiss.core.scene.Rule;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.scene.Zone;
import io.nearmiss.core.space.Bounds;
import io.nearmiss.core.text.Counts;
import io.nearmiss.core.volume.Prism;
import io.nearmiss.geometry.TransformedShape;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A scene in words: its models, what stands where, and which pairs are watched. */
final class SceneOverview {
  private record Sort(String className, Landmark.Kind kind, @Nullable String site) {}

  private SceneOverview() {}

  static List<String> lines(Scene scene) {
    return Stream.of(
            models(scene).under("Models:"),
            obstacles(scene).under("Obstacles:"),
            zones(scene).under("Zones:"),
            new WatchTable(scene).table().under("Pairs, unless their poses name the same group:"))
        .flatMap(section -> section)
        .skip(1)
        .toList();
  }

  private static Table models(Scene scene) {
    Table table = new Table();
    table.add("MODEL", "CLASS", "SIZE (m)", "FROM z", "TAKES");
    for (Model model : scene.models()) {
      Bounds box = Bounds.of(new TransformedShape(model.shape()));
      List<String> globs = scene.globsOf(model);
      table.add(
          model.name(),
          model.className(),
          plain(box.maxX() - box.minX())
              + " x "
              + plain(box.maxY() - box.minY())
              + " x "
              + plain(box.maxZ() - box.minZ()),
          plain(box.minZ()),
          globs.isEmpty() ? "only poses that name it" : Figures.some(globs));
    }
    return table;
  }

  private static Table obstacles(Scene scene) {
    Map<Sort, List<Obstacle>> sorts = new LinkedHashMap<>();
    for (Obstacle obstacle : scene.obstacles()) {
      sorts
          .computeIfAbsent(
              new Sort(obstacle.className(), Landmark.of(obstacle).kind(), obstacle.site()),
              sort -> new ArrayList<>())
          .add(obstacle);
    }
    Table table = new Table();
    sorts.forEach(
        (sort, alike) ->
            table.add(
                sort.className(),
                Counts.count(alike.size())
                    + switch (sort.kind()) {
                      case FENCE -> " keep-in";
                      case AREA -> " not solid";
                      case OBSTACLE, ZONE -> " solid";
                    },
                place(alike.stream().map(Landmark::of), sort.site()),
                Figures.some(alike.stream().map(Obstacle::entry).distinct().toList())));
    return table;
  }

  private static Table zones(Scene scene) {
    Table table = new Table();
    for (Zone zone : scene.zones()) {
      boolean used =
          scene.rules().stream()
              .map(Rule::zone)
              .anyMatch(named -> named != null && named.index() == zone.index());
      table.add(
          zone.name(),
          place(Landmark.partsOf(zone), zone.site()),
          used ? "" : "no rule names it, so it is only drawn");
    }
    return table;
  }

  private static String place(Stream<Landmark> landmarks, @Nullable String site) {
    Bounds box = landmarks.map(Landmark::extent).reduce(Bounds::union).orElseThrow();
    return "x %s, y %s, z %s%s"
        .formatted(
            range(box.minX(), box.maxX()),
            range(box.minY(), box.maxY()),
            box.minZ() <= Prism.BOTTOMLESS
                ? "up to " + plain(box.maxZ())
                : range(box.minZ(), box.maxZ()),
            site == null ? "" : ", on the site '" + site + "'");
  }

  private static String range(double from, double to) {
    return plain(Math.rint(100 * from) / 100) + " to " + plain(Math.rint(100 * to) / 100);
  }
}
