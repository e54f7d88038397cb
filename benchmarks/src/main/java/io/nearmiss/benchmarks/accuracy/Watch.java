package io.nearmiss.benchmarks.accuracy;

import io.nearmiss.core.pose.Admission;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.pose.RecordSource;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.stage.FlowSettings;
import io.nearmiss.core.stage.LocalPipeline;
import io.nearmiss.core.stage.StageOutput;
import io.nearmiss.core.text.Micros;
import io.nearmiss.core.track.PresenceInterval;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.EventType;
import io.nearmiss.schemas.Pose;
import io.nearmiss.schemas.Rejection;
import io.nearmiss.schemas.Status;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What the monitor tells of some poses, and when it tells it. */
final class Watch implements StageOutput<Event> {
  /**
   * An encounter that has ended.
   *
   * @param told the time of the poses that had come when its first event was given
   * @param end its last event
   */
  record Told(long told, Event end) {
    long started() {
      return Micros.of(end.getStarted());
    }

    long ended() {
      return Micros.of(end.getTime());
    }
  }

  private static final RecordSource NOWHERE = RecordSource.inFile("", 0);
  private static final long WATERMARK_STEP_MILLIS = 100;

  private final Map<String, Long> firstTold = new HashMap<>();
  private final List<Told> encounters = new ArrayList<>();
  private long now = Long.MIN_VALUE;

  private Watch() {}

  /**
   * The poses must be in order of time, once their clocks have been corrected.
   *
   * @param promptly whether to take the events as soon as a live run would give them, which is slow
   */
  static List<Told> encounters(List<Pose> poses, Scene scene, boolean promptly) {
    Watch watch = new Watch();
    Admission admission = new Admission(scene);
    try (LocalPipeline pipeline = new LocalPipeline(FlowSettings.inOrder(scene, null), watch)) {
      long watermark = Long.MIN_VALUE;
      for (Pose pose : poses) {
        ReceivedPose received =
            (ReceivedPose) admission.admit(admission.correctClock(ReceivedPose.of(pose, NOWHERE)));
        watch.now = received.time();
        if (watch.now / 1_000 > watermark + WATERMARK_STEP_MILLIS) {
          watermark = watch.now / 1_000 - 1;
          pipeline.advance(watermark);
          if (promptly) {
            pipeline.flush();
          }
        }
        pipeline.accept(received);
      }
      pipeline.finish();
    }
    return watch.encounters;
  }

  @Override
  public void emit(Event event) {
    long told = firstTold.computeIfAbsent(event.getEncounter(), id -> now);
    if (event.getType() == EventType.ENDED) {
      encounters.add(new Told(told, event));
    }
  }

  @Override
  public void rejection(Rejection rejection) {
    throw new IllegalStateException("a pose was rejected: " + rejection);
  }

  @Override
  public void status(Status status) {}

  @Override
  public void presence(PresenceInterval presence) {}
}
