package io.nearmiss.app.dashboard;

import io.javalin.http.NotFoundResponse;
import io.javalin.http.ServiceUnavailableResponse;
import io.nearmiss.app.incident.Incident;
import io.nearmiss.app.trace.PairTracer;
import io.nearmiss.app.trace.TracePoint;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.scene.Scene;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** The seconds around an encounter, worked out again from the poses in Kafka. Thread-safe. */
final class Playback {
  private static final long SECOND = 1_000_000;
  private static final long LEAD = 4 * SECOND;

  /** Of a long encounter, this much is shown on either side of its closest moment. */
  private static final long LONGEST_HALF = 20 * SECOND;

  /** A hold may last a day, but reading a day's poses would take too long. */
  private static final long LONGEST_CONTEXT = 120 * SECOND;

  private static final long STEP = SECOND / 25;
  private static final int MOST_AT_ONCE = 2;
  private static final long QUEUE_MILLIS = 5_000;

  record Posed(int model, List<Double> placement) {}

  record Gap(
      double distance, List<Double> pointA, List<Double> pointB, @Nullable Double threshold) {}

  record Sample(double time, @Nullable Posed a, @Nullable Posed b, @Nullable Gap gap) {}

  private final Scene scene;
  private final PoseTopics poseTopics;
  private final Fleet fleet;
  private final Semaphore searches = new Semaphore(MOST_AT_ONCE, true);

  Playback(Scene scene, PoseTopics poseTopics, Fleet fleet) {
    this.scene = scene;
    this.poseTopics = poseTopics;
    this.fleet = fleet;
  }

  List<Sample> of(KnownEncounter encounter) throws InterruptedException {
    Incident incident = encounter.incident();
    long started = incident.start();
    long closest = incident.closest().time();
    long lastEvent = incident.end();
    long from = Math.max(started - LEAD, closest - LONGEST_HALF);
    long wanted =
        Math.min(encounter.isOpen() ? Long.MAX_VALUE : lastEvent + LEAD, closest + LONGEST_HALF);
    long context = Math.min(PairTracer.context(scene), LONGEST_CONTEXT);
    List<ReceivedPose> poses = read(encounter, from - context, wanted + context);

    // Past the newest pose and event lies the future, which a hold must not be drawn into.
    long known = poses.stream().mapToLong(ReceivedPose::time).reduce(lastEvent, Math::max);
    long to = Math.min(wanted, known);
    int steps = (int) Math.max(1, (to - from) / STEP);
    long[] times = PairTracer.times(from, to, steps, started, closest, lastEvent);
    PairTracer tracer = new PairTracer(scene, incident.site(), incident.a(), incident.b(), times);
    poses.stream().sorted(Comparator.comparingLong(ReceivedPose::time)).forEach(tracer::accept);
    List<TracePoint> points = tracer.finish();
    if (points.stream().allMatch(point -> point.gap() == null)) {
      throw new NotFoundResponse("No playback: the poses of this encounter are not in Kafka.");
    }
    return points.stream().map(Playback::sample).toList();
  }

  private List<ReceivedPose> read(KnownEncounter encounter, long from, long to)
      throws InterruptedException {
    Set<String> bodies = new HashSet<>(List.of(encounter.incident().a(), encounter.incident().b()));
    bodies.removeIf(scene::hasObstacle);
    if (!searches.tryAcquire(QUEUE_MILLIS, TimeUnit.MILLISECONDS)) {
      throw new ServiceUnavailableResponse("Other playbacks are being prepared. Choose it again.");
    }
    try {
      return poseTopics.find(bodies, partitionsOf(bodies), from, to, encounter.stamped());
    } catch (KafkaException e) {
      throw new ServiceUnavailableResponse("No playback: Kafka did not give the poses in time.");
    } finally {
      searches.release();
    }
  }

  /**
   * Where the bodies' poses have been seen to go, or none if that is not known. Hashing the key
   * would be a guess: Java's and librdkafka's producers disagree, and bridges use other keys.
   */
  private Set<TopicPartition> partitionsOf(Set<String> bodies) {
    Set<TopicPartition> partitions = new HashSet<>();
    for (String id : bodies) {
      Fleet.Body body = fleet.find(id);
      if (body == null || body.scattered()) {
        return Set.of();
      }
      partitions.add(body.arrival().partition());
    }
    return partitions;
  }

  private static Sample sample(TracePoint point) {
    TracePoint.Gap gap = point.gap();
    return new Sample(
        point.time() / (double) SECOND,
        posed(point.a()),
        posed(point.b()),
        gap == null
            ? null
            : new Gap(
                Json.metres(gap.distance()),
                Json.point(gap.pointA()),
                Json.point(gap.pointB()),
                gap.threshold() == null ? null : Json.metres(gap.threshold().horizontal())));
  }

  private static @Nullable Posed posed(TracePoint.@Nullable Side side) {
    return side == null || side.model() == null
        ? null
        : new Posed(side.model().index(), Json.placement(side.pose()));
  }
}
