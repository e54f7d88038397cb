package io.nearmiss.app.faults;

import io.nearmiss.app.replay.ReplayJob;
import io.nearmiss.app.replay.ReplayListener;
import io.nearmiss.core.pose.Admission;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.pose.RecordSource;
import io.nearmiss.core.scene.SceneSource;
import io.nearmiss.core.stage.FlowSettings;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.Pose;
import io.nearmiss.schemas.Status;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** What a replay makes of some poses, with no Kafka, no checkpoints and no faults. */
record Undisturbed(List<Event> events, List<Status> statuses) implements ReplayListener {

  static Undisturbed replay(String sceneText, List<Pose> poses) throws Exception {
    SceneSource scene = new SceneSource("scene.yaml", sceneText, null);
    Admission admission = new Admission(scene.parse());
    Undisturbed result = new Undisturbed(new ArrayList<>(), new ArrayList<>());
    ReplayJob.run(
        poses.stream()
            .map(pose -> admission.admit(ReceivedPose.of(pose, RecordSource.inFile("fleet", 1))))
            .iterator(),
        FlowSettings.inOrder(scene.parse(), null),
        1,
        Duration.ZERO,
        result);
    return result;
  }

  @Override
  public void event(Event event) {
    events.add(event);
  }

  @Override
  public void status(Status status) {
    statuses.add(status);
  }
}
