package io.nearmiss.app.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import io.nearmiss.app.replay.ReplayJob;
import io.nearmiss.app.replay.ReplayListener;
import io.nearmiss.core.pose.Admission;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.scene.SceneSource;
import io.nearmiss.core.stage.FlowSettings;
import io.nearmiss.core.stage.Tally;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.Status;
import io.nearmiss.schemas.WireFormat;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What the Flink job made of some poses, having used them all and needed no backstop. */
record JobRun(List<Event> events, List<Status> statuses) implements ReplayListener {
  static JobRun inOrder(SceneSource scene, List<ReceivedPose> poses) throws Exception {
    return of(scene, poses, 1, null, Duration.ZERO);
  }

  static JobRun of(
      SceneSource scene,
      List<ReceivedPose> arrivals,
      int parallelism,
      Double cellSize,
      Duration lateness)
      throws Exception {
    Admission admission = new Admission(scene.parse());
    JobRun run = new JobRun(new ArrayList<>(), new ArrayList<>());
    Map<Tally, Long> tallies =
        ReplayJob.run(
            arrivals.stream().map(admission::admit).iterator(),
            FlowSettings.inOrder(scene.parse(), cellSize),
            parallelism,
            lateness,
            run);
    assertThat(tallies)
        .containsEntry(Tally.POSES_USED, (long) arrivals.size())
        .containsEntry(Tally.BACKSTOPS, 0L);
    return run;
  }

  @Override
  public void event(Event event) {
    events.add(event);
  }

  @Override
  public void status(Status status) {
    statuses.add(status);
  }

  /** Every record as it would go to Kafka, in hex and after its text, in an order of their own. */
  List<String> bytes() {
    HexFormat hex = HexFormat.of();
    return Stream.concat(
            events.stream().map(e -> e + " " + hex.formatHex(WireFormat.EVENTS.encode(e))),
            statuses.stream().map(s -> s + " " + hex.formatHex(WireFormat.STATUS.encode(s))))
        .sorted()
        .toList();
  }
}
