package io.nearmiss.core.stage;

import static io.nearmiss.core.stage.Poses.at;
import static io.nearmiss.core.stage.Poses.micros;
import static io.nearmiss.core.stage.Poses.scene;
import static io.nearmiss.core.stage.StagesTest.BALLS;
import static org.assertj.core.api.Assertions.assertThat;

import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.schemas.RejectionReason;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class LocalPipelineTest {
  private static final int BODIES = 1_200;

  /** A large fleet's poses are held back and regrouped, with gaps and rejections among them. */
  @Test
  void givesForALargeFleetWhatThePlainStagesGive() {
    Scene scene = scene(BALLS);
    PlainStages expected = new PlainStages(scene, 50, null);
    PlainStages actual = new PlainStages(scene, 50, null);
    Random random = new Random(1);
    double[] places = random.doubles(2L * BODIES, 0, 300).toArray();

    try (LocalPipeline pipeline = new LocalPipeline(FlowSettings.inOrder(scene, 50.0), actual)) {
      for (int step = 0; step < 40; step++) {
        double time = step / 5.0;
        for (int body = 0; body < BODIES; body++) {
          places[2 * body] += random.nextDouble() - 0.5;
          ReceivedPose pose = at(time, "amr-" + body, places[2 * body], places[2 * body + 1]);
          Reading reading =
              random.nextInt(10_000) == 0 ? pose.reject(RejectionReason.TOO_FAR, "far") : pose;
          if (body % 50 != 0 || step < 5 || step > 30) {
            expected.accept(reading);
            pipeline.accept(reading);
          }
        }
        expected.advance(micros(time));
        pipeline.advance(micros(time) / 1000);
      }
      pipeline.finish();
    }

    assertThat(expected.finish()).hasSizeGreaterThan(50);
    assertThat(actual.finish()).isEqualTo(expected.events);
    assertThat(actual.rejections).isNotEmpty().isEqualTo(expected.rejections);
    assertThat(sorted(actual.statuses)).isEqualTo(sorted(expected.statuses));
    assertThat(sorted(actual.presences)).isEqualTo(sorted(expected.presences));
  }

  private static List<String> sorted(List<?> records) {
    return records.stream().map(Object::toString).sorted().toList();
  }
}
