package io.nearmiss.core.coverage;

import static io.nearmiss.core.stage.Poses.at;
import static io.nearmiss.core.stage.Poses.scene;
import static org.assertj.core.api.Assertions.assertThat;

import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.stage.PlainStages;
import io.nearmiss.schemas.Status;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SceneUseTest {
  private static final String WIDE = "[[-900, -900], [900, -900], [900, 900], [-900, 900]]";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      o: {keep_in: true, shape: {type: prism, top: 500, outline: WIDE}} |
      o: {keep_in: true, site: elsewhere, shape: {type: prism, top: 9, outline: WIDE}} | o
      o: {shape: {type: prism, top: 9, outline: WIDE, holes: [[[-9, -9], [9, -9], [0, 9]]]}} |
      o: {shape: {type: prism, top: 9, outline: WIDE, holes: [[[-800, -800], [800, -800], [800, 800], [-800, 800]]]}} | o
      o: {shape: {type: prism, bottom: 400, top: 500, outline: WIDE}} | o
      a/1: {shape: {type: sphere, radius: 1}}, a/2: {shape: {type: sphere, radius: 1, position: [900, 0, 0]}} | a/2
      """)
  void anObstacleIsUnusedIfNoPartOfItIsAnywhereNear(String obstacles, String unused) {
    Scene scene =
        scene(
            "models: {ball: {match: '*', shape: {type: sphere, radius: 1}}}\nobstacles: {"
                + obstacles.replace("WIDE", WIDE)
                + "}");
    PlainStages stages = new PlainStages(scene, 2, null);
    stages.accept(at(0, "b", 0, 0), at(1, "b", 1, 0));
    stages.finish();
    SceneUse use = new SceneUse(scene);
    stages.presences.forEach(use::add);
    assertThat(use.notices())
        .extracting(Status::getObstacle)
        .isEqualTo(Stream.ofNullable(unused).toList());
  }
}
