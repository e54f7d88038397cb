package io.nearmiss.app.oracle;

import static java.util.Comparator.comparingLong;

import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.pose.RecordSource;
import io.nearmiss.core.scene.SceneSource;
import io.nearmiss.geometry.Transform;
import io.nearmiss.geometry.Vector3;
import io.nearmiss.schemas.Pose;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Small, crowded, badly behaved fleets, each on two sites of its own.
 *
 * @param poses in time order
 */
record RandomFleets(SceneSource scene, List<ReceivedPose> poses) {
  private static final long START = 1_700_000_000_000_000L;
  private static final long TICK = 250_000;
  private static final int TICKS = 32;
  private static final double HALF_WIDTH = 2.5;

  /** The last two sort one way by code point and the other way by UTF-16 unit. */
  private static final List<String> INITIALS = List.of("a", "Z", "\uFF21", "\uD83E\uDD16");

  /** A quaternion and its negative are one orientation. */
  private static final List<Double> SIGNS = List.of(1.0, -1.0);

  private enum Mishap {
    GAP,
    JUMP,
    FAR_JUMP,
    SITE,
    MODEL,
    GROUP,
    STOP
  }

  static RandomFleets of(long seed, int fleets) {
    Random random = new Random(seed);
    List<String> sites = IntStream.range(0, fleets).mapToObj(i -> "f" + i).toList();
    SceneSource scene = RandomScene.of(random, sites);
    List<ReceivedPose> poses = new ArrayList<>();
    for (String site : sites) {
      // Mishaps that strike the whole fleet, and so its synchronised bodies at the same instant.
      Map<Long, Mishap> shared = new HashMap<>();
      for (int i = 0; i < 4; i++) {
        shared.put(random.nextLong(TICKS), oneOf(random, List.of(Mishap.values())));
      }
      long start = START + random.nextLong(20) * TICK + (random.nextBoolean() ? 0 : 123_457);
      double synchronised = oneOf(random, List.of(0.0, 0.5, 1.0));
      boolean onGrid = random.nextInt(5) == 0;
      for (int i = random.nextInt(2, 6); i > 0; i--) {
        new Walker(random, site, i, random.nextDouble() < synchronised)
            .walk(start, shared, pose -> poses.add(onGrid ? snapped(pose) : pose));
      }
    }
    poses.sort(comparingLong(ReceivedPose::time));
    return new RandomFleets(scene, poses);
  }

  /** The poses as they might arrive: each body's in order, and none later than {@code delay}. */
  List<ReceivedPose> delayedByUpTo(long delay, long seed) {
    Random random = new Random(seed);
    Map<String, Long> lags = new HashMap<>();
    Map<String, Long> latest = new HashMap<>();
    IdentityHashMap<ReceivedPose, Long> arrivals = new IdentityHashMap<>();
    for (ReceivedPose pose : poses) {
      long lag = lags.computeIfAbsent(pose.body(), body -> random.nextLong(delay));
      long own = pose.time() + (random.nextInt(8) == 0 ? random.nextLong(delay) : lag);
      arrivals.put(pose, latest.merge(pose.body(), own, Math::max));
    }
    return poses.stream().sorted(comparingLong(arrivals::get)).toList();
  }

  /** Unturned on a half-metre grid: bodies coincide, and speeds equal their limits exactly. */
  private static ReceivedPose snapped(ReceivedPose pose) {
    Pose snapped = pose.toAvro();
    snapped.setX(Math.round(pose.x() * 2) / 2.0);
    snapped.setY(Math.round(pose.y() * 2) / 2.0);
    snapped.setZ(Math.round(pose.z() * 2) / 2.0);
    snapped.setQx(0);
    snapped.setQy(0);
    snapped.setQz(0);
    snapped.setQw(1);
    return ReceivedPose.of(snapped, pose.source());
  }

  private static <T> T oneOf(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static final class Walker {
    private final Random random;
    private final String home;
    private final String id;
    private final boolean synchronised;
    private final boolean flies;
    private final double pace;
    private Vector3 position;
    private Vector3 goal;
    private Transform turn = Transform.IDENTITY;
    private String site;
    private String model = "";
    private String group = "";
    private int stepsAtRest;

    Walker(Random random, String home, int number, boolean synchronised) {
      this.random = random;
      this.home = home;
      this.synchronised = synchronised;
      site = home;
      id = oneOf(random, INITIALS) + number + home + "-" + anyModel();
      flies = id.endsWith("drone");
      pace = oneOf(random, flies ? List.of(1.0, 4.0, 15.0) : List.of(0.4, 1.2, 2.8));
      position = anywhere();
      goal = anywhere();
    }

    void walk(long start, Map<Long, Mishap> shared, Consumer<ReceivedPose> out) {
      long time = random.nextLong(4) * TICK + (synchronised ? 0 : random.nextLong(TICK));
      while (time < TICKS * TICK) {
        out.accept(poseAt(start + time));
        long step = synchronised ? TICK : random.nextLong(1000, 3 * TICK);
        Mishap mishap = shared.get((time + step) / TICK);
        if (mishap == null && random.nextInt(5) == 0) {
          mishap = oneOf(random, List.of(Mishap.values()));
        }
        if (mishap == Mishap.GAP) {
          // Gaps of exactly max_gap occur, and two gaps in a row leave a lone pose.
          step *= oneOf(random, List.of(2, 3, 4, 5, 8, 18));
        }
        advance(step / 1e6);
        if (mishap != null) {
          suffer(mishap);
        }
        time += step;
      }
    }

    private void advance(double seconds) {
      if (position.length() > 100) {
        position = anywhere();
      }
      if (stepsAtRest-- > 0) {
        return;
      }
      Vector3 ahead = goal.minus(position);
      double stride = pace * seconds * random.nextDouble(0.5, 1);
      if (stride < ahead.length()) {
        position = position.plus(ahead.times(stride / ahead.length()));
      } else {
        position = goal;
        goal = anywhere();
      }
      double spin = oneOf(random, List.of(0.0, 0.5, 0.5, 6.0)) * seconds;
      double tilt = flies ? spin : 0;
      turn =
          turn.compose(
              new Transform(
                  0, 0, 0, around(tilt), around(tilt), around(spin), oneOf(random, SIGNS)));
    }

    private void suffer(Mishap mishap) {
      switch (mishap) {
        case JUMP -> position = anywhere();
        case FAR_JUMP -> position = anywhere().plus(new Vector3(300, -200, 0));
        case SITE -> site = site.equals(home) ? home + "-upstairs" : home;
        case MODEL -> model = model.isEmpty() ? anyModel() : "";
        case GROUP -> group = group.isEmpty() ? oneOf(random, List.of("g", "g", "h")) : "";
        case STOP -> stepsAtRest = random.nextInt(1, 5);
        case GAP -> {}
      }
    }

    private ReceivedPose poseAt(long time) {
      return new ReceivedPose(
          time,
          id,
          position.x(),
          position.y(),
          position.z(),
          turn.qx(),
          turn.qy(),
          turn.qz(),
          turn.qw(),
          site,
          model,
          group,
          RecordSource.inFile("random", 0));
    }

    private String anyModel() {
      return oneOf(random, RandomScene.SHAPES) + "-" + oneOf(random, RandomScene.CLASSES);
    }

    private Vector3 anywhere() {
      return new Vector3(around(HALF_WIDTH), around(HALF_WIDTH), flies ? 1 + around(1.5) : 0);
    }

    private double around(double range) {
      return range * random.nextDouble(-1, 1);
    }
  }
}
