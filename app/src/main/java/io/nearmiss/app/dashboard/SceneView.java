package io.nearmiss.app.dashboard;

import com.fasterxml.jackson.databind.JsonNode;
import io.nearmiss.core.scene.Model;
import io.nearmiss.core.scene.Obstacle;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.scene.ShapeWriter;
import io.nearmiss.geometry.Shape;
import io.nearmiss.geometry.Transform;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the page needs of the scene.
 *
 * @param aerial whether a rule has a vertical limit, in which case the map opens in 3D
 */
record SceneView(
    String instance,
    boolean aerial,
    List<String> classes,
    List<Look> models,
    List<Fixture> obstacles,
    List<Fixture> zones) {

  record Look(String name, String className, JsonNode shape) {}

  record Fixture(String name, @Nullable String site, JsonNode shape) {
    Fixture(String name, @Nullable String site, Shape shape, Transform placement) {
      this(name, site, ShapeWriter.write(shape, placement));
    }
  }

  static SceneView of(Scene scene, String instance) {
    return new SceneView(
        instance,
        scene.rules().stream().anyMatch(rule -> rule.near() != null && rule.near().isUpright()),
        Stream.concat(
                scene.models().stream().map(Model::className),
                scene.obstacles().stream().map(Obstacle::className))
            .distinct()
            .toList(),
        scene.models().stream()
            .map(m -> new Look(m.name(), m.className(), ShapeWriter.write(m.shape())))
            .toList(),
        scene.obstacles().stream()
            .map(o -> new Fixture(o.id(), o.site(), o.shape(), o.placement()))
            .toList(),
        scene.zones().stream()
            .map(z -> new Fixture(z.name(), z.site(), z.shape(), z.placement()))
            .toList());
  }
}
