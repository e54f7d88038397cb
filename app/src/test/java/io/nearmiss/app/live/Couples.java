package io.nearmiss.app.live;

import io.nearmiss.core.scene.SceneSource;
import io.nearmiss.schemas.Pose;
import java.time.Instant;
import java.util.List;
import java.util.stream.LongStream;

/**
 * Bodies in couples, far from each other: {@code 0a} with {@code 0b}, {@code 1a} with {@code 1b}.
 * In the default scene a couple comes near 8.5 s into every ten seconds, and has parted by 9.7 s.
 */
public final class Couples {
  public static final String SCENE = SceneSource.ofSpheres(0.3, 0.25).text();

  private Couples() {}

  /** One couple's poses at 10 Hz, from one number of seconds after the start up to another. */
  public static List<Pose> of(int couple, double from, double to) {
    return LongStream.range(Math.round(from * 10), Math.round(to * 10))
        .boxed()
        .flatMap(tenth -> at(couple, tenth * 100).stream())
        .toList();
  }

  public static List<Pose> at(int couple, long millis) {
    Instant time = Shift.START.plusMillis(millis);
    double gap = 0.6 + Math.abs(millis % 10_000 - 9_000) / 1_000.0;
    return List.of(
        pose(couple + "a", time, 0, 20.0 * couple),
        pose(couple + "b", time, gap + 1e-4, 20.0 * couple));
  }

  public static Pose pose(String body, Instant time, double x, double y) {
    return new Pose(time, body, x, y, 0.0, 0.0, 0.0, 0.0, 1.0, "", "", "");
  }

  /** A body by itself, where it meets no couple. */
  public static Pose loner(String body, Instant time) {
    return pose(body, time, 1_000 + 10.0 * Math.floorMod(body.hashCode(), 1_000), 0);
  }

  public static int coupleOf(Pose pose) {
    return Character.digit(pose.getBody().charAt(0), 10);
  }
}
