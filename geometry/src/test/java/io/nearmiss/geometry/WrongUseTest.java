package io.nearmiss.geometry;

import static java.lang.Double.NaN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

/** Wrong use fails at once, and names what was wrong. */
class WrongUseTest {
  private static final Shape BALL = new Sphere(1);
  private static final Transform HERE = Transform.IDENTITY;
  private static final Transform TOO_FAR = Transform.at(1e200, 0, 0);
  private static final Vector3 ZERO = Vector3.ZERO;
  private static final Vector3 NOWHERE = new Vector3(0, NaN, 0);

  @Test
  void namesTheNumberAtFault() {
    assertRefused(() -> new Box(1, 0, 1), "sizeY must be positive");
    assertRefused(() -> Transform.at(0, 0, 0, NaN), "a yaw must be finite");
    assertRefused(() -> Transform.interpolate(HERE, HERE, NaN), "a fraction must be finite");
    assertRefused(() -> BALL.placedAt(TOO_FAR), "within 1e30");
    assertRefused(() -> Hull.of(List.of()), "at least one point");
    assertRefused(() -> new TransformedShape(BALL).bounds(new double[3]), "6 numbers, not 3");
  }

  @Test
  void refusesAPointThatIsNotFinite() {
    List<ThrowingCallable> calls =
        List.of(
            () -> Hull.of(List.of(ZERO, NOWHERE)),
            () -> new Box(1, 1, 1).closestPoint(NOWHERE),
            () -> Segments.closestPoint(NOWHERE, ZERO, ZERO),
            () -> Segments.between(ZERO, ZERO, ZERO, NOWHERE),
            () -> Segments.betweenLines(ZERO, NOWHERE, ZERO, ZERO));
    calls.forEach(call -> assertRefused(call, "not [0.0, NaN, 0.0]"));
  }

  @Test
  void refusesANullThatWouldOtherwiseFailLater() {
    assertThatNullPointerException()
        .isThrownBy(() -> new Approach(null))
        .withMessage("workspace is null");
    assertThatNullPointerException()
        .isThrownBy(() -> new Compound.Part(null, HERE))
        .withMessage("a part's shape is null");
  }

  @Test
  void anApproachKeepsItsMotionsThroughWrongUse() {
    Approach approach = new Approach(new Workspace());
    approach.set(BALL, HERE, HERE, BALL, Transform.at(5, 0, 0), Transform.at(7, 0, 0));
    Shape larger = new Sphere(2);

    assertRefused(() -> approach.set(larger, HERE, HERE, BALL, HERE, TOO_FAR), "within 1e30");
    assertThatNullPointerException()
        .isThrownBy(() -> approach.set(larger, HERE, HERE, null, HERE, HERE));
    assertRefused(() -> approach.closest(0, 1, NaN), "the distance to beat");
    assertRefused(() -> approach.distanceAt(2), "a fraction must be from 0 to 1, not 2.0");
    assertThat(approach.distanceAt(0.5)).isEqualTo(4);
  }

  private static void assertRefused(ThrowingCallable call, String words) {
    assertThatIllegalArgumentException().isThrownBy(call).withMessageContaining(words);
  }
}
