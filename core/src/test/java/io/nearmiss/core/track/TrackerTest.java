package io.nearmiss.core.track;

import static io.nearmiss.core.stage.Poses.at;
import static io.nearmiss.core.stage.Poses.micros;
import static io.nearmiss.core.stage.Poses.scene;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.nearmiss.core.era.Eras;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.pose.Unusable;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.schemas.Status;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class TrackerTest implements TrackListener {
  private static final Scene SCENE =
      scene(
          """
          max_gap: 2s
          models:
            cart: {match: cart, hold: 3s, max_speed: 5, shape: {type: sphere, radius: 1}}
            parked: {match: parked, hold: 1h, shape: {type: sphere, radius: 1}}
            tag: {match: tag, smooth: 2s, max_speed: 4, shape: {type: sphere, radius: 1}}
            ball: {match: "*", max_speed: 5, shape: {type: sphere, radius: 1}}
          """);

  private final List<Sweep> sweeps = new ArrayList<>();
  private final List<String> news = new ArrayList<>();
  private Tracker tracker = new Tracker(Eras.of(SCENE, null), 0, 0, this);
  private Track track;
  private long watermark = Tracker.NO_WATERMARK;

  @Test
  void joinsAtExactlyMaxGapAndMaxSpeed() {
    accept(at(0, "ball", 0, 0), at(2, "ball", 6, 8));

    assertThat(news).containsExactly("FOUND 0");
    assertThat(sweeps).singleElement().extracting(sweep -> sweep.state().speed()).isEqualTo(5.0);
  }

  @Test
  void saysJumpedAndLostAndFound() {
    accept(at(0, "ball", 0, 0), at(1, "ball", 6, 0), at(4, "ball", 6, 0));

    assertThat(news).containsExactly("FOUND 0", "JUMPED 1000", "LOST 1000", "FOUND 4000");
    assertThat(sweeps).allMatch(sweep -> sweep.start() == sweep.end()).hasSize(2);
  }

  @Test
  void holdsOnlyAsFarAsTheWatermarkAndThenForgets() {
    accept(at(0.2, "cart", 0, 0));
    assertThat(tracker.nextDue(track)).isEqualTo(micros(2.2));
    tracker.advance(track, micros(2.19));
    assertThat(sweeps).isEmpty();

    tracker.advance(track, micros(2.7));
    assertThat(sweeps.get(sweeps.size() - 1).end()).isEqualTo(micros(2.5));
    assertThat(tracker.nextDue(track)).isEqualTo(micros(3));

    tracker.advance(track, micros(3.2));
    assertThat(sweeps.get(sweeps.size() - 1).lastMoment()).isEqualTo(micros(3.2));
    assertThat(news).containsExactly("FOUND 200", "LOST 3200");
    assertThat(tracker.nextDue(track)).isEqualTo(Long.MAX_VALUE);
  }

  @Test
  void repeatsConflictsAndStragglersChangeNothing() {
    accept(at(1, "ball", 0, 0), at(1, "ball", 0, 0), at(1, "ball", 9, 0), at(0.5, "ball", 9, 0));
    tracker.accept(track, at(1.5, "ball", 9, 0), micros(1.5));
    accept(at(2, "ball", 1, 0));

    assertThat(news).containsExactly("FOUND 1000", "repeated", "CONFLICT", "OUT_OF_ORDER", "LATE");
    assertThat(sweeps).singleElement().extracting(sweep -> sweep.state().speed()).isEqualTo(1.0);
  }

  @Test
  void reorderSortsWithinItsWindowAndTheWatermarkReleasesTheRest() {
    tracker = new Tracker(Eras.of(SCENE, null), micros(1), micros(3), this);
    watermark = 0;
    accept(at(1, "ball", 1, 0), at(0.5, "ball", 0, 0), at(2, "ball", 2, 0), at(0.9, "ball", 0, 0));
    assertThat(sweeps).extracting(Sweep::end).containsExactly(micros(1));
    assertThat(news).containsExactly("FOUND 500", "OUT_OF_ORDER");

    tracker.advance(track, tracker.nextDue(track));
    assertThat(sweeps).extracting(Sweep::end).containsExactly(micros(1), micros(2));
  }

  @Test
  void reorderWaitsForPartitionsThatAreStillBehind() {
    tracker = new Tracker(Eras.of(SCENE, null), micros(1), micros(3), this);
    watermark = micros(-2);
    accept(at(1, "ball", 0, 0), at(3, "ball", 0, 0), at(5, "ball", 0, 0), at(2, "ball", 0, 0));
    tracker.advance(track, micros(3));

    assertThat(sweeps).extracting(Sweep::end).containsExactly(micros(2), micros(3));
    assertThat(news).containsExactly("FOUND 1000");
  }

  @Test
  void aHoldOfAnyLengthIsThreeSweeps() {
    accept(at(0.2, "parked", 0, 0), at(3000.2, "parked", 0, 0));

    assertThat(sweeps)
        .extracting(Sweep::end)
        .containsExactly(micros(0.5), micros(3000), micros(3000.2));
  }

  @Test
  void aLineFittedAcrossAJumpIsNoFasterThanMaxSpeed() {
    for (int i = 0; i < 60; i++) {
      accept(at(i / 10.0, "tag", i < 30 ? 0 : 20, 0));
    }

    assertThat(sweeps.stream().mapToDouble(sweep -> sweep.state().speed()).max()).hasValue(4);
  }

  @Test
  void smoothingIsTheLeastSquaresLine() {
    // Through (0, 0), (1, 0) and (2, 3) the line is x = 1.5 t - 0.5.
    accept(at(0, "tag", 0, 0), at(1, "tag", 0, 0), at(2, "tag", 3, 0), at(3, "tag", 3, 0));

    assertThat(sweeps.get(2).from().x()).isCloseTo(2.5, within(1e-12));
    assertThat(sweeps.get(2).state().speed()).isCloseTo(1.5, within(1e-12));
    // The first pose has left the window: through (1, 0), (2, 3) and (3, 3), x = 1.5 t - 1.
    assertThat(sweeps.get(2).to().x()).isCloseTo(3.5, within(1e-12));
  }

  private void accept(ReceivedPose... poses) {
    for (ReceivedPose pose : poses) {
      track = track == null ? new Track(pose.body()) : track;
      tracker.accept(track, pose, watermark);
    }
  }

  @Override
  public void swept(Sweep sweep) {
    sweeps.add(sweep);
  }

  @Override
  public void status(Status status) {
    news.add(status.getType() + " " + status.getTime().toEpochMilli());
  }

  @Override
  public void repeated() {
    news.add("repeated");
  }

  @Override
  public void rejected(Unusable pose) {
    news.add(pose.reason().name());
  }
}
