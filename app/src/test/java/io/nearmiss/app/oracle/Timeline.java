package io.nearmiss.app.oracle;

import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.scene.Model;
import io.nearmiss.core.scene.Obstacle;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.volume.PlacedShape;
import io.nearmiss.geometry.Transform;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Where one body or obstacle is at every microsecond, by the rules of joining and holding. */
record Timeline(String id, NavigableMap<Long, Stretch> stretches, List<ReceivedPose> poses) {
  /** Takes one body's poses, in time order. */
  static Timeline of(List<ReceivedPose> poses, Scene scene) {
    NavigableMap<Long, Stretch> stretches = new TreeMap<>();
    for (int i = 0; i < poses.size(); i++) {
      ReceivedPose pose = poses.get(i);
      ReceivedPose next = i + 1 < poses.size() ? poses.get(i + 1) : null;
      Model model = scene.modelFor(pose.body(), pose.model());
      long arrival = next == null ? Long.MAX_VALUE : next.time();
      boolean joined = next != null && areJoined(pose, next, model);
      stretches.put(
          pose.time(),
          new Stretch(
              pose.time(),
              joined ? arrival - 1 : Math.min(pose.time() + model.hold(), arrival - 1),
              arrival,
              Stretch.transformOf(pose),
              Stretch.transformOf(joined ? next : pose),
              !joined,
              pose.site(),
              pose.group(),
              model.className(),
              model.shape(),
              model.margin(),
              model));
    }
    return new Timeline(poses.get(0).body(), stretches, poses);
  }

  static Timeline of(Obstacle obstacle) {
    Transform at = obstacle.volume().placement();
    Stretch always =
        new Stretch(
            Long.MIN_VALUE,
            Long.MAX_VALUE,
            Long.MAX_VALUE,
            at,
            at,
            false,
            obstacle.site(),
            "",
            obstacle.className(),
            ((PlacedShape) obstacle.volume()).shape(),
            obstacle.margin(),
            null);
    return new Timeline(obstacle.id(), new TreeMap<>(Map.of(always.first(), always)), List.of());
  }

  /** Null while it is absent. */
  Stretch at(long time) {
    Map.Entry<Long, Stretch> entry = stretches.floorEntry(time);
    return entry == null || time > entry.getValue().last() ? null : entry.getValue();
  }

  private static boolean areJoined(ReceivedPose pose, ReceivedPose next, Model model) {
    long gap = next.time() - pose.time();
    double step =
        Stretch.transformOf(next).position().minus(Stretch.transformOf(pose).position()).length();
    return pose.site().equals(next.site())
        && gap <= model.maxGap()
        && step <= model.maxSpeed() * gap / 1e6;
  }
}
