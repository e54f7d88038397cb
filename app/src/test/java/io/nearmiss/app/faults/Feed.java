package io.nearmiss.app.faults;

import io.nearmiss.app.live.Shift;
import io.nearmiss.job.kafka.KafkaConnection;
import io.nearmiss.job.kafka.PosePublisher;
import io.nearmiss.schemas.Pose;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** Publishes the {@link Fleet} in the background, whatever becomes of the monitor. */
final class Feed implements AutoCloseable {
  private static final int SPEED = 2;

  private final FutureTask<List<Pose>> published;
  private volatile boolean finishing;

  Feed(KafkaConnection kafka) {
    published = new FutureTask<>(() -> publish(kafka));
    new Thread(published, "feed").start();
  }

  /** Ends the script, and returns every pose, once the broker has them all. */
  List<Pose> finish() throws ExecutionException, InterruptedException {
    finishing = true;
    return published.get();
  }

  @Override
  public void close() {
    published.cancel(true);
  }

  private List<Pose> publish(KafkaConnection kafka) throws InterruptedException {
    try (PosePublisher publisher = kafka.posePublisher()) {
      int tick = 0;
      for (; !finishing; tick++) {
        Fleet.between(tick, tick + 1).forEach(publisher::publish);
        Thread.sleep(Fleet.TICK.toMillis() / SPEED);
      }
      List<Pose> poses = Fleet.between(0, tick);
      Shift.closing(poses).forEach(publisher::publish);
      publisher.flush();
      return Shift.withClosing(poses);
    }
  }
}
