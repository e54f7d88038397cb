package io.nearmiss.app.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.pose.RecordSource;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BodyMeasuresTest {
  /** A body that circles at 2 m/s, with uneven times, a stray pose in 50 and a stale one in 20. */
  @ParameterizedTest
  @CsvSource({"10, 0", "2, 0", "10, 0.15", "2, 0.03", "50, 1"})
  void tellsJitterFromMotionAndFromOutliers(double rate, double noise) {
    Random random = new Random(1);
    BodyMeasures measures = new BodyMeasures();
    double x = 0;
    double y = 0;
    for (int i = 0; i < 20_000; i++) {
      double time = (i + random.nextDouble(-0.2, 0.2)) / rate;
      if (i % 20 != 7) {
        x = 5e6 + 5 * Math.cos(0.4 * time) + random.nextGaussian(0, noise) + (i % 50 == 0 ? 9 : 0);
        y = 5 * Math.sin(0.4 * time) + random.nextGaussian(0, noise);
      }
      measures.add(
          new ReceivedPose(
              Math.round(time * 1e6),
              "a",
              x,
              y,
              0,
              0,
              0,
              0,
              1,
              "",
              "",
              "",
              RecordSource.inFile("test", i)));
    }
    assertThat(measures.jitter()).isCloseTo(noise, within(0.002 + 0.15 * noise));
    assertThat(1 / measures.interval(0.5)).isCloseTo(rate, within(0.03 * rate));
    if (noise == 0) {
      assertThat(measures.topSpeed()).isCloseTo(2, within(0.05));
    }
  }
}
