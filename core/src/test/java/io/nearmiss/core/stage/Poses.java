package io.nearmiss.core.stage;

import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.pose.RecordSource;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.scene.SceneSource;

/** Short ways to write poses and scenes in tests. */
public final class Poses {
  private Poses() {}

  public static Scene scene(String yaml) {
    return new SceneSource("test.yaml", yaml, null).parse();
  }

  public static ReceivedPose at(double seconds, String body, double x, double y) {
    return at(seconds, body, x, y, "", "", "");
  }

  public static ReceivedPose at(
      double seconds, String body, double x, double y, String site, String model, String group) {
    return new ReceivedPose(
        micros(seconds),
        body,
        x,
        y,
        0,
        0,
        0,
        0,
        1,
        site,
        model,
        group,
        RecordSource.inFile("test", 1));
  }

  public static long micros(double seconds) {
    return Math.round(seconds * 1e6);
  }
}
