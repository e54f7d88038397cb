package io.nearmiss.geometry;

import static io.nearmiss.geometry.Approach.NEVER;
import static io.nearmiss.geometry.Clearance.CONTACT;
import static io.nearmiss.geometry.MotionCase.pastStill;
import static io.nearmiss.geometry.Transform.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Cases whose answers can be worked out on paper. */
class ApproachTest {
  private static final Sphere BALL = new Sphere(0.5);
  private static final Box CUBE = new Box(1, 1, 1);

  @ParameterizedTest
  @ValueSource(doubles = {0, 1e7})
  void spheresCrossWhereTheQuadraticSays(double far) {
    Transform still = at(far, far, 0);
    Approach approach =
        new MotionCase(
                BALL, still, still, BALL, at(far - 4, far + 1.5, 0), at(far + 6, far + 1.5, 0))
            .approach();
    Clearance limit = Clearance.of(1.5);

    double enters = approach.firstWithin(limit, 0, 1);
    assertThat(enters).isCloseTo(0.2, within(1e-7));
    assertThat(approach.firstBeyond(limit, enters, 1)).isCloseTo(0.6, within(1e-7));
    assertThat(approach.closest(0, 1, NEVER)).isCloseTo(0.4, within(1e-6));
    assertThat(approach.firstWithin(CONTACT, 0, 1)).isEqualTo(NEVER);

    Separation at = new Separation();
    approach.separationAt(enters, at);
    assertThat(at.distance()).isCloseTo(1.5, within(1e-6));
    assertThat(approach.closingSpeedAt(enters, at)).isCloseTo(8, within(1e-5));
  }

  @Test
  void aRangeLimitsEverySearch() {
    Approach approach = pastStill(BALL, at(-5, 0, 0), at(5, 0, 0), BALL).approach();

    assertThat(approach.firstWithin(CONTACT, 0, 0.39)).isEqualTo(NEVER);
    assertThat(approach.firstWithin(CONTACT, 0.45, 1)).isEqualTo(0.45);
    assertThat(approach.firstWithin(CONTACT, 0.7, 0.7)).isEqualTo(NEVER);
    assertThat(approach.firstBeyond(CONTACT, 0.1, 1)).isEqualTo(0.1);
    assertThat(approach.firstBeyond(CONTACT, 0.45, 0.59)).isEqualTo(NEVER);
    assertThat(approach.closest(0, 0.3, NEVER)).isEqualTo(0.3);
    assertThat(approach.closest(0.8, 1, NEVER)).isEqualTo(0.8);
    assertThat(approach.closest(0, 0.3, 0.99)).isEqualTo(NEVER);
  }

  @Test
  void aPelletDoesNotTunnelThroughASheet() {
    Approach approach =
        pastStill(new Sphere(0.001), at(-300, 0, 0), at(700, 0, 0), new Box(0.001, 1, 1))
            .approach();

    assertThat(approach.firstWithin(CONTACT, 0, 1)).isCloseTo(0.3 - 1.5e-6, within(1e-9));
    assertThat(approach.distanceAt(approach.closest(0, 1, 0))).isCloseTo(-0.0015, within(1e-5));
  }

  @ParameterizedTest
  @ValueSource(doubles = {-0.0003, 0.0003})
  void theTipOfATurningBoomGrazesOrClears(double gap) {
    Capsule boom = new Capsule(0.1, Vector3.ZERO, new Vector3(5, 0, 0));
    Transform post = at(5.6 + gap, 0, 0);
    Approach approach =
        new MotionCase(boom, at(0, 0, 0, -1), at(0, 0, 0, 2), BALL, post, post).approach();

    double touches = approach.firstWithin(CONTACT, 0, 1);
    if (gap > 0) {
      assertThat(touches).isEqualTo(NEVER);
    } else {
      double angle = Math.acos((25 + post.x() * post.x() - 0.36) / (10 * post.x()));
      assertThat(touches).isCloseTo((1 - angle) / 3, within(1e-6));
    }
    double closest = approach.closest(0, 1, NEVER);
    assertThat(closest).isCloseTo(1.0 / 3, within(1e-6));
    assertThat(approach.distanceAt(closest)).isCloseTo(gap, within(1e-8));
  }

  @Test
  void aTurningBoxOpensAGapBetweenItsCorners() {
    Box wall = new Box(1, 20, 20);
    Transform wallAt = at(2, 0, 0);
    Approach approach =
        new MotionCase(CUBE, at(0, 0, 0, -0.6), at(0, 0, 0, 0.7), wall, wallAt, wallAt).approach();

    // The cube reaches (cos + sin) / 2 towards the wall, which is least when it is square on.
    double angle = Math.asin(1.002 / Math.sqrt(2)) - Math.PI / 4;
    assertThat(approach.firstBeyond(Clearance.of(0.999), 0, 1))
        .isCloseTo((0.6 - angle) / 1.3, within(1e-6));
    assertThat(approach.firstBeyond(Clearance.of(1.001), 0, 1)).isEqualTo(NEVER);
  }

  @Test
  void aPlateauIsReportedAtItsBeginning() {
    Box rack = new Box(4, 1, 1);
    Approach passing = pastStill(CUBE, at(-5, 1.25, 0), at(5, 1.25, 0), rack).approach();
    Approach beside = pastStill(CUBE, at(-1, 1.25, 0), at(1, 1.25, 0), rack).approach();

    assertThat(passing.closest(0, 1, NEVER)).isCloseTo(0.25, within(1e-5));
    assertThat(passing.firstWithin(Clearance.of(0.25 + 1e-9), 0, 1)).isCloseTo(0.25, within(1e-4));
    assertThat(beside.closest(0, 1, NEVER)).isZero();
  }

  @Test
  void compoundsAreBeyondOnlyWhenAllPartsAre() {
    // A ball of radius 0.5 touches these from -1 to 2.5 without a break, and from 3 to 5.
    Compound row = MotionCase.spheresAt(0.5, 4, 1.5, 0);
    Approach approach = pastStill(BALL, at(-2, 0, 0), at(8, 0, 0), row).approach();

    assertThat(approach.firstWithin(CONTACT, 0, 1)).isCloseTo(0.1, within(1e-7));
    assertThat(approach.firstBeyond(CONTACT, 0.15, 1)).isCloseTo(0.45, within(1e-7));
    assertThat(approach.firstWithin(CONTACT, 0.46, 1)).isCloseTo(0.5, within(1e-7));
  }

  @Test
  void theEarliestOfEqualMinimaWins() {
    Compound row = MotionCase.spheresAt(0.5, 4, 0, 2);
    Approach approach = pastStill(BALL, at(-2, 2, 0), at(8, 2, 0), row).approach();

    assertThat(approach.closest(0, 1, NEVER)).isCloseTo(0.2, within(1e-6));
  }

  @Test
  void closingSpeedIncludesTurning() {
    Capsule boom = new Capsule(0.1, Vector3.ZERO, new Vector3(5, 0, 0));
    Transform post = at(3, 1, 0);
    Approach approach =
        new MotionCase(boom, at(0, 0, 0, 0), at(0, 0, 0, 0.1), BALL, post, post).approach();
    Separation at = new Separation();
    approach.separationAt(0, at);

    assertThat(approach.closingSpeedAt(0, at)).isCloseTo(0.3, within(1e-12));
  }

  @Test
  void aSearchThatGivesUpNeverReadsAsClear() {
    Capsule boom = new Capsule(0.1, Vector3.ZERO, new Vector3(5, 0, 0));
    Transform post = at(5.601, 0, 0);
    MotionCase clears = new MotionCase(boom, at(0, 0, 0, -1), at(0, 0, 0, 2), BALL, post, post);
    Approach starved = clears.into(new Approach(new Workspace(), 3));

    assertThat(starved.firstWithin(CONTACT, 0, 1)).isBetween(0.0, 1.0);
    assertThat(starved.closest(0, 1, 0)).isBetween(0.0, 1.0);
    assertThat(starved.undecided()).isEqualTo(2);
  }

  @Test
  void refusesMisuse() {
    Approach approach = new Approach(new Workspace());
    assertThatIllegalStateException().isThrownBy(() -> approach.distanceAt(0));
    pastStill(BALL, at(0, 0, 0), at(1, 0, 0), BALL).into(approach);
    assertThatIllegalArgumentException().isThrownBy(() -> approach.closest(0.6, 0.5, NEVER));
    assertThatIllegalArgumentException().isThrownBy(() -> approach.distanceAt(Double.NaN));
    assertThatIllegalArgumentException().isThrownBy(() -> Clearance.of(-1));
    assertThatIllegalArgumentException().isThrownBy(() -> Clearance.upright(1, Double.NaN));
  }
}
