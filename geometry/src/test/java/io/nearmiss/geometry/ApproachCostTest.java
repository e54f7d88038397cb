package io.nearmiss.geometry;

import static io.nearmiss.geometry.Approach.NEVER;
import static io.nearmiss.geometry.MotionCase.pastStill;
import static io.nearmiss.geometry.Transform.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Work, counted in static queries and in bytes. */
class ApproachCostTest {
  private static final Box CUBE = new Box(1, 1, 1);
  private static final Hull WEDGE = Hull.of(-1, -0.5, 0, 1, -0.5, 0, 0, -0.5, 1, 0, 0.5, 0);
  private static final Box WALL = new Box(200, 1, 10);
  private static final Shape ROBOT = new Box(1, 0.7, 0.4).placedAt(at(0, 0, 0.2));
  private static final Capsule PERSON =
      new Capsule(0.25, new Vector3(0, 0, 0.25), new Vector3(0, 0, 1.5));

  /** Motions over which the distance never changes, with the most queries that each may take. */
  static Stream<Arguments> steadyMotions() {
    Box floor = new Box(200, 200, 1);
    Shape load = CUBE.placedAt(at(1.5, 0, 0));
    Transform start = at(0, 0, 0, 0);
    Transform turned = at(0, 0, 0, 3);
    return Stream.of(
        arguments("box along a wall", pastStill(CUBE, at(-50, 1.5, 0), at(50, 1.5, 0), WALL), 2),
        arguments("box scraping a wall", pastStill(CUBE, at(-50, 1, 0), at(50, 1, 0), WALL), 2),
        arguments("box at rest in contact", pastStill(CUBE, at(0, 1, 0), at(0, 1, 0), WALL), 2),
        arguments("hull along a wall", pastStill(WEDGE, at(-50, 1.5, 0), at(50, 1.5, 0), WALL), 2),
        arguments(
            "box sunk into a wall", pastStill(CUBE, at(-50, 0.9, 0), at(50, 0.9, 0), WALL), 2),
        arguments("spinning sphere", spinsAlongWall(new Sphere(0.5)), 2),
        arguments("spinning capsule", spinsAlongWall(PERSON), 2),
        arguments("spinning cylinder", spinsAlongWall(new Cylinder(0.5, 1)), 2),
        arguments(
            "box spinning over a floor",
            pastStill(CUBE, at(-5, 0, 1.5, 0), at(5, 0, 1.5, 3), floor),
            100),
        arguments(
            "boxes turning as one",
            new MotionCase(CUBE, start, turned, load, start, turned),
            1500));
  }

  /** At one place, every direction is nearly as short a way out as the best. */
  @ParameterizedTest
  @ValueSource(doubles = {0, 0.02})
  void roundHullsThatTurnInsideEachOtherSettleForAThirdOfAPercent(double offset) {
    Random random = new Random(1);
    Hull ball =
        Hull.of(
            Stream.generate(
                    () ->
                        new Vector3(
                            random.nextGaussian(), random.nextGaussian(), random.nextGaussian()))
                .map(point -> point.times(1 / point.length()))
                .limit(10_000)
                .toList());
    Workspace workspace = new Workspace();
    Approach approach = new Approach(workspace);
    Transform fromA = at(0, 0, 0, 0);
    Transform fromB = at(offset, 0, 0, 0.3);
    approach.set(ball, fromA, at(0, 0, 0, 0.1), ball, fromB, at(offset, 0, 0, 0.17));

    assertThat(approach.firstBeyond(Clearance.CONTACT, 0, 1)).isEqualTo(NEVER);
    assertThat(approach.closest(0, 1, NEVER)).isBetween(0.0, 1.0);
    assertThat(approach.staticQueries()).isLessThan(10);
    assertThat(approach.undecided()).isZero();

    Separation hurried = new Separation();
    Separation exact = new Separation();
    approach.separationAt(0, hurried);
    Proximity.signedDistance(
        new TransformedShape(ball, fromA), new TransformedShape(ball, fromB), exact, workspace);
    assertThat(hurried.excess).isPositive();
    assertThat(exact.excess).isZero();
    assertThat(hurried.distance()).isBetween(1.003 * exact.distance(), exact.distance() + 1e-9);
  }

  @Test
  void twoHeapsOfPartsInsideEachOtherSettleForSomeOverlapAndSaySo() {
    Random random = new Random(1);
    Compound heap =
        Compound.of(
            Stream.generate(
                    () ->
                        new Compound.Part(
                            CUBE,
                            at(
                                0.1 * random.nextDouble(),
                                0.1 * random.nextDouble(),
                                0,
                                random.nextDouble())))
                .limit(256)
                .toList());
    Approach approach = new Approach(new Workspace());
    approach.set(heap, at(0, 0, 0), at(0.01, 0, 0), heap, at(0, 0, 0), at(0, 0, 0));

    assertThat(approach.firstBeyond(Clearance.CONTACT, 0, 1)).isEqualTo(NEVER);
    assertThat(approach.undecided()).isZero();
    assertThat(approach.distanceAt(approach.closest(0, 1, NEVER))).isLessThan(-0.8);
    assertThat(approach.undecided()).isEqualTo(2);
    assertThat(approach.staticQueries()).isLessThan(256 * 256 / 10);
  }

  private static MotionCase spinsAlongWall(Shape shape) {
    return pastStill(shape, at(-50, 1.5, 0, 0), at(50, 1.5, 0, 3), WALL);
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("steadyMotions")
  void doesNotStallAMillimetreFromALimit(String name, MotionCase motion, int mostQueries) {
    Approach approach = motion.approach();
    double distance = Math.max(0, approach.distanceAt(0));

    if (distance > 0) {
      assertThat(approach.firstWithin(Clearance.of(distance - 0.001), 0, 1)).isEqualTo(NEVER);
    }
    assertThat(approach.firstBeyond(Clearance.of(distance + 0.001), 0, 1)).isEqualTo(NEVER);
    assertThat(approach.closest(0, 1, NEVER)).isZero();
    assertThat(approach.staticQueries()).as(name).isLessThanOrEqualTo(mostQueries);
  }

  @Test
  void anOrdinaryStepTakesLittleMoreThanItsTwoEnds() {
    Random random = new Random(21);
    Approach approach = new Approach(new Workspace());
    Clearance near = Clearance.of(0.5);
    Clearance apart = Clearance.of(0.6);
    int steps = 5000;
    for (int i = 0; i < steps; i++) {
      Transform a = at(0, 0, 0, random.nextDouble(7));
      Transform b = at(random.nextDouble(0.9, 1.8), 0, 0, random.nextDouble(7));
      approach.set(ROBOT, a, step(a, random), i % 2 == 0 ? ROBOT : PERSON, b, step(b, random));
      askEverything(approach, near, apart);
    }
    assertThat((double) approach.staticQueries() / steps).isLessThan(3.5);
  }

  private static Transform step(Transform from, Random random) {
    return from.compose(at(random.nextDouble(0.15), 0, 0, random.nextDouble(-0.03, 0.03)));
  }

  @Test
  void allocatesNothingOnceWarm() {
    Random random = new Random(22);
    MotionCase[] motions = new MotionCase[1000];
    for (int i = 0; i < motions.length; i++) {
      motions[i] = MotionCase.random(random, 0);
    }
    List<Clearance> limits = List.of(Clearance.of(0.3), Clearance.upright(0.5, 0.2));
    Approach approach = new Approach(new Workspace());
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long allocated = 0;
    for (int round = 0; round < 2; round++) {
      long before = threads.getCurrentThreadAllocatedBytes();
      for (MotionCase motion : motions) {
        askEverything(motion.into(approach), limits.get(0), limits.get(1));
      }
      allocated = threads.getCurrentThreadAllocatedBytes() - before;
    }
    // The least object is 16 bytes, so this is far less than one for each motion.
    assertThat(allocated).isLessThan(motions.length);
  }

  private static void askEverything(Approach approach, Clearance near, Clearance apart) {
    approach.isWithin(apart, 0);
    approach.isWithin(apart, 1);
    approach.firstWithin(near, 0, 1);
    approach.firstWithin(Clearance.CONTACT, 0, 1);
    approach.firstBeyond(apart, 0, 1);
    approach.closest(0, 1, NEVER);
  }
}
