package io.nearmiss.geometry;

import static org.assertj.core.api.Assertions.assertThat;

import io.nearmiss.geometry.Specimen.Form;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each law of {@link PairLaws} on seeded hard pairs. {@link PairSoak} runs them at length. */
class ProximityPropertiesTest {
  private static final int PAIRS = 10_000;

  private final Workspace workspace = new Workspace();

  @Test
  void answersProveThemselves() {
    forPairs(0, PairLaws::proof);
  }

  @Test
  void orderDoesNotMatter() {
    forPairs(1, PairLaws::symmetry);
  }

  @Test
  void movingBothChangesNothing() {
    forPairs(2, PairLaws::rigidMotion);
  }

  @Test
  void distanceScalesWithTheShapes() {
    forPairs(3, PairLaws::scaling);
  }

  @Test
  void closedFormsAgreeWithGjkAndEpa() {
    forPairs(4, PairLaws::closedFormAgainstSearch);
  }

  @Test
  void movingByTheDepthSeparates() {
    forPairs(5, PairLaws::depenetration);
  }

  @Test
  void overlapAndUnsignedDistanceAgreeWithSignedDistance() {
    forPairs(6, PairLaws::otherQueries);
  }

  @Test
  void noSampledDirectionIsAShorterWayOut() {
    forPairs(7, PairLaws::noShorterWayOut);
  }

  @Test
  void polytopeDepthsMatchBruteForce() {
    SplittableRandom random = new SplittableRandom(8);
    List<Form> others = List.of(Form.BOX, Form.HULL, Form.GRID_HULL, Form.POLYGON, Form.SEGMENT);
    for (int checked = 0; checked < 1000; ) {
      Specimen a = Specimen.random(random.nextBoolean() ? Form.BOX : Form.HULL, random);
      Specimen b = Specimen.random(others.get(random.nextInt(others.size())), random);
      PairLaws laws = new PairLaws(PosedPair.random(a, b, random, workspace), random, workspace);
      if (laws.distance() < 0 && a.vertices().size() + b.vertices().size() <= 16) {
        laws.depthByBruteForce();
        checked++;
      }
    }
  }

  /** Pairs of the soak that once broke a law. */
  @ParameterizedTest
  @ValueSource(longs = {18407, 66658, 67645, 166665, 173644, 1069656, 1223237, 1225143})
  void pastFailuresObeyEveryLaw(long seed) {
    PairSoak.check(seed);
  }

  private void forPairs(int batch, Consumer<PairLaws> law) {
    int overlapping = 0;
    int touching = 0;
    for (int i = 0; i < PAIRS; i++) {
      PairLaws laws = PairSoak.laws((long) batch * PAIRS + i, workspace);
      law.accept(laws);
      overlapping += laws.distance() < -1e-9 ? 1 : 0;
      touching += Math.abs(laws.distance()) <= 1e-9 ? 1 : 0;
    }
    assertThat(overlapping).isBetween(PAIRS / 4, PAIRS / 2);
    assertThat(touching).isBetween(PAIRS / 10, PAIRS / 3);
  }
}
