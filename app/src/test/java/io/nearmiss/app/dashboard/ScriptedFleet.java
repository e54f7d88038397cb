package io.nearmiss.app.dashboard;

import io.nearmiss.job.kafka.KafkaConnection;
import io.nearmiss.job.kafka.PosePublisher;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;

/** Bodies that report ten times a second from wherever a test puts them. */
final class ScriptedFleet implements AutoCloseable {
  private record Place(double x, double y, String site) {}

  private final Map<String, Place> places = new ConcurrentHashMap<>();
  private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
  private final PosePublisher publisher;
  private final ScheduledFuture<?> reporting;

  ScriptedFleet(KafkaConnection kafka) {
    publisher = kafka.posePublisher();
    reporting = timer.scheduleWithFixedDelay(this::report, 0, 100, TimeUnit.MILLISECONDS);
  }

  void put(String body, double x, double y, String site) {
    places.put(body, new Place(x, y, site));
  }

  void silence(String body) {
    places.remove(body);
  }

  @Override
  public void close() {
    reporting.cancel(false);
    timer.execute(publisher::close);
    timer.shutdown();
  }

  private void report() {
    double now = System.currentTimeMillis() / 1e3;
    places.forEach((body, at) -> publisher.publish(Samples.pose(body, now, at.x, at.y, at.site)));
  }
}
