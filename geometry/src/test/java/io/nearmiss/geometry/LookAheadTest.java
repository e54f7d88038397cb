package io.nearmiss.geometry;

import static io.nearmiss.geometry.Approach.NEVER;
import static io.nearmiss.geometry.Transform.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The time to contact, and clearances that are swept ahead. */
class LookAheadTest {
  private static final Sphere BALL = new Sphere(0.5);
  private static final Vector3 EAST = new Vector3(1, 0, 0);
  private static final Vector3 WEST = new Vector3(-1, 0, 0);

  private final Workspace workspace = new Workspace();
  private final Separation out = new Separation();
  private final Approach still = new Approach(workspace);

  @Test
  void twoBallsMeetHeadOnWhereTheirPathsSay() {
    double time =
        timeToContact(
            BALL, at(0, 0, 0), EAST, BALL, at(10, 0, 0), WEST.times(2), Clearance.CONTACT, NEVER);
    assertThat(time).isCloseTo(3, within(1e-9));
    assertThat(out.pointAX()).isCloseTo(3.5, within(1e-9));
    assertThat(out.normal()).isEqualTo(EAST);
  }

  @Test
  void looksNoFurtherThanTheHorizon() {
    assertThat(towardsBall(at(10, 0, 0), Clearance.of(1), 8)).isEqualTo(8);
    assertThat(towardsBall(at(10, 0, 0), Clearance.of(1), 7.999)).isEqualTo(NEVER);
  }

  @Test
  void isZeroWithinTheClearanceAndNeverOnceBeyondIt() {
    assertThat(towardsBall(at(-1.5, 0, 0), Clearance.of(0.5), 0)).isZero();
    assertThat(towardsBall(at(-1.501, 0, 0), Clearance.of(0.5), NEVER)).isEqualTo(NEVER);
  }

  @Test
  void tellsAGrazeFromAMiss() {
    assertThat(towardsBall(at(10, 0.99999, 0), Clearance.CONTACT, NEVER))
        .isCloseTo(10 - Math.sqrt(1 - 0.99999 * 0.99999), within(1e-4));
    assertThat(towardsBall(at(10, 1.00001, 0), Clearance.CONTACT, NEVER)).isEqualTo(NEVER);
  }

  @Test
  void keepsUprightLimitsApart() {
    Clearance limits = Clearance.upright(10, 3);
    assertThat(towardsBall(at(50, 0, 2.9), limits, NEVER)).isCloseTo(39, within(1e-6));
    assertThat(towardsBall(at(50, 0, 4.01), limits, NEVER)).isEqualTo(NEVER);
  }

  @Test
  void aPassAlongAWallNeverMeetsIt() {
    for (double yaw = 0; yaw < 6; yaw += 0.1) {
      Transform wall = at(0, 0, 0, yaw);
      Transform cart = wall.compose(at(-50, 1.001, 0));
      assertThat(
              timeToContact(
                  new Box(200, 1, 3),
                  wall,
                  Vector3.ZERO,
                  new Box(1, 1, 1),
                  cart,
                  wall.rotate(EAST),
                  Clearance.CONTACT,
                  NEVER))
          .isEqualTo(NEVER);
    }
  }

  @Test
  void refusesWhatIsNoVelocityOrHorizon() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> towardsBall(at(3, 0, 0), Clearance.CONTACT, Double.NaN))
        .withMessageContaining("horizon");
    assertThatIllegalArgumentException()
        .isThrownBy(
            () ->
                timeToContact(
                    BALL,
                    at(0, 0, 0),
                    EAST.times(1e31),
                    BALL,
                    at(3, 0, 0),
                    WEST,
                    Clearance.CONTACT,
                    1))
        .withMessageContaining("velocity");
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 5e6})
  void agreesWithSteppingThroughTime(double offset) {
    Random random = new Random(31);
    int cases = 400;
    int hits = 0;
    for (int i = 0; i < cases; i++) {
      Course course = Course.random(random, offset);
      MotionCase motion = course.motion();
      double time =
          timeToContact(
              motion.a(),
              motion.aFrom(),
              Vector3.ZERO,
              motion.b(),
              motion.bFrom(),
              course.travel(),
              course.limits(),
              1);
      for (double step = 0; step <= 1 && step < time; step += 1.0 / 128) {
        assertThat(isWithin(course, 0, step, -1e-5)).as("case %d at %f", i, step).isFalse();
      }
      if (time != NEVER) {
        assertThat(isWithin(course, 0, time, 1e-5)).as("case %d", i).isTrue();
        hits += time > 0 ? 1 : 0;
      }
    }
    assertThat(hits).isBetween(cases / 10, cases * 9 / 10);
  }

  /**
   * The time to contact, which the test above holds to brute force, is the judge of each moment.
   */
  @ParameterizedTest
  @ValueSource(doubles = {0, 5e6})
  void aSweptClearanceIsCrossedWhenTheTimeToContactSays(double offset) {
    Random random = new Random(32);
    int crossings = 0;
    for (int i = 0; i < 600; i++) {
      Course course = Course.random(random, offset);
      Approach approach = course.motion().approach();
      Clearance swept = course.limits().sweptBy(course.travel());
      boolean inside = approach.isWithin(swept, 0);
      double crossing =
          inside ? approach.firstBeyond(swept, 0, 1) : approach.firstWithin(swept, 0, 1);
      double slack = inside ? 3e-4 : -3e-4;
      for (double step = 0; step <= 1 && step < crossing; step += 1.0 / 32) {
        assertThat(isHeadedWithin(course, step, slack))
            .as("case %d at %f", i, step)
            .isEqualTo(inside);
      }
      if (crossing != NEVER) {
        assertThat(isHeadedWithin(course, crossing, 1e-5)).as("case %d", i).isTrue();
        assertThat(isHeadedWithin(course, crossing, -1e-5)).as("case %d", i).isFalse();
        crossings++;
      }
      assertThat(approach.undecided()).isZero();
    }
    assertThat(crossings).isGreaterThan(100);
  }

  @Test
  void allocatesNothingOnceWarm() {
    Random random = new Random(33);
    List<Course> courses = Stream.generate(() -> Course.random(random, 0)).limit(300).toList();
    List<TransformedShape> firsts =
        courses.stream()
            .map(each -> new TransformedShape(each.motion().a(), each.motion().aFrom()))
            .toList();
    List<TransformedShape> seconds =
        courses.stream()
            .map(each -> new TransformedShape(each.motion().b(), each.motion().bFrom()))
            .toList();
    List<Clearance> swept =
        courses.stream().map(each -> each.limits().sweptBy(each.travel())).toList();
    Approach approach = new Approach(workspace);
    ThreadMXBean thread = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long least = Long.MAX_VALUE;
    for (int round = 0; round < 10 && least > 0; round++) {
      long before = thread.getCurrentThreadAllocatedBytes();
      for (int i = 0; i < courses.size(); i++) {
        Course course = courses.get(i);
        Proximity.timeToContact(
            firsts.get(i),
            Vector3.ZERO,
            seconds.get(i),
            course.travel(),
            course.limits(),
            1,
            out,
            workspace);
        course.motion().into(approach).firstWithin(swept.get(i), 0, 1);
      }
      least = Math.min(least, thread.getCurrentThreadAllocatedBytes() - before);
    }
    assertThat(least).isZero();
  }

  /** Two motions, with the second shape moved off and sent roughly back towards the first. */
  private record Course(MotionCase motion, Vector3 travel, Clearance limits) {
    static Course random(Random random, double offset) {
      MotionCase near = MotionCase.random(random, offset);
      Vector3 away =
          new Vector3(
              random.nextDouble(-4, 4),
              random.nextDouble(-4, 4),
              random.nextInt(2) * random.nextDouble(-2, 2));
      Transform moved = at(away.x(), away.y(), away.z());
      double size = random.nextDouble(0.001, 0.6);
      return new Course(
          new MotionCase(
              near.a(),
              near.aFrom(),
              near.aTo(),
              near.b(),
              moved.compose(near.bFrom()),
              moved.compose(near.bTo())),
          away.times(-random.nextDouble(0.3, 2)),
          random.nextInt(3) == 0
              ? Clearance.upright(size, random.nextDouble(0.001, 0.4))
              : Clearance.of(size));
    }
  }

  private boolean isWithin(Course course, double fraction, double share, double slack) {
    MotionCase motion = course.motion();
    Transform a = Transform.interpolate(motion.aFrom(), motion.aTo(), fraction);
    Vector3 way = course.travel().times(share);
    Transform b =
        at(way.x(), way.y(), way.z())
            .compose(Transform.interpolate(motion.bFrom(), motion.bTo(), fraction));
    still.set(motion.a(), a, a, motion.b(), b, b);
    return still.isWithin(course.limits().widenedBy(slack), 0);
  }

  private boolean isHeadedWithin(Course course, double fraction, double slack) {
    MotionCase motion = course.motion();
    Transform a = Transform.interpolate(motion.aFrom(), motion.aTo(), fraction);
    Transform b = Transform.interpolate(motion.bFrom(), motion.bTo(), fraction);
    return timeToContact(
            motion.a(),
            a,
            Vector3.ZERO,
            motion.b(),
            b,
            course.travel(),
            course.limits().widenedBy(slack),
            1)
        != NEVER;
  }

  private double towardsBall(Transform pose, Clearance limit, double horizon) {
    return timeToContact(BALL, at(0, 0, 0), EAST, BALL, pose, Vector3.ZERO, limit, horizon);
  }

  private double timeToContact(
      Shape a,
      Transform poseA,
      Vector3 velocityA,
      Shape b,
      Transform poseB,
      Vector3 velocityB,
      Clearance limit,
      double horizon) {
    return Proximity.timeToContact(
        new TransformedShape(a, poseA),
        velocityA,
        new TransformedShape(b, poseB),
        velocityB,
        limit,
        horizon,
        out,
        workspace);
  }
}
