package io.nearmiss.app.dashboard;

import com.fasterxml.jackson.databind.JsonNode;
import io.nearmiss.core.scene.Landmark;
import io.nearmiss.core.scene.Model;
import io.nearmiss.core.scene.Obstacle;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.scene.ShapeWriter;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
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

  record Fixture(String name, Landmark.Kind kind, @Nullable String site, JsonNode shape) {
    Fixture(Landmark landmark) {
      this(landmark.name(), landmark.kind(), landmark.site(), ShapeWriter.write(landmark.volume()));
    }
  }

  static SceneView of(Scene scene, String instance) {
    Map<Boolean, List<Fixture>> byZone =
        Landmark.allOf(scene).stream()
            .map(Fixture::new)
            .collect(Collectors.partitioningBy(each -> each.kind() == Landmark.Kind.ZONE));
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
        byZone.getOrDefault(false, List.of()),
        byZone.getOrDefault(true, List.of()));
  }
}
