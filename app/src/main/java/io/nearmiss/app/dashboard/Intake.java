package io.nearmiss.app.dashboard;

import io.nearmiss.app.dashboard.Liveness.State;
import io.nearmiss.app.dashboard.TopicFollower.Subject;
import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.job.kafka.KafkaConnection;
import io.nearmiss.job.kafka.PoseDecoder;
import io.nearmiss.job.kafka.Topics;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the dashboard's state up to date. Each topic has its own follower, so that a flood of poses
 * or rejections cannot delay an alert or a heartbeat.
 */
final class Intake implements AutoCloseable {
  private static final long POSE_HISTORY = 250_000;
  private static final long EVENT_HISTORY = 1_000_000;
  private static final long STATUS_HISTORY = 1_000_000;
  private static final long REJECTION_HISTORY = 100_000;

  private final DashboardState state;
  private final TopicFollower events;
  private final List<TopicFollower> followers;
  private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
  private final ScheduledFuture<?> tidying;

  private Intake(PoseTopics poses, DashboardState state) {
    KafkaConnection kafka = poses.kafka();
    this.state = state;
    Topics topics = kafka.topics();
    PoseDecoder decoder = poses.newDecoder();
    Subject poseSubject =
        new Subject(
            topics.poses(),
            POSE_HISTORY,
            (record, arrival) -> state.addPose(decoder.decode(record), arrival));
    this.events =
        new TopicFollower(
            kafka, output(topics.events(), EVENT_HISTORY, kafka::decodeEvent, state::addEvent));
    Subject statuses =
        output(topics.status(), STATUS_HISTORY, kafka::decodeStatus, state::addStatus);
    Subject rejections =
        output(topics.rejected(), REJECTION_HISTORY, kafka::decodeRejection, state::addRejection);
    this.followers =
        List.of(
            events,
            new TopicFollower(kafka, poseSubject),
            new TopicFollower(kafka, statuses),
            new TopicFollower(kafka, rejections));
    this.tidying =
        timer.scheduleWithFixedDelay(() -> state.tidy(Arrival.now()), 1, 1, TimeUnit.SECONDS);
  }

  static Intake start(PoseTopics poses, DashboardState state) {
    Intake intake = new Intake(poses, state);
    intake.followers.forEach(TopicFollower::start);
    return intake;
  }

  /** LIVE, CATCHING_UP or NO_BROKER: the worst of the followers'. */
  State state(long now) {
    List<State> states = followers.stream().map(follower -> follower.state(now)).toList();
    if (states.contains(State.NO_BROKER)) {
      return State.NO_BROKER;
    }
    return states.contains(State.CATCHING_UP) ? State.CATCHING_UP : State.LIVE;
  }

  @Nullable String failure() {
    return followers.stream()
        .map(TopicFollower::failure)
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  boolean hasSkippedEvents() {
    return events.hasSkipped();
  }

  @Override
  public void close() {
    tidying.cancel(false);
    timer.shutdown();
    followers.forEach(TopicFollower::close);
  }

  private <T> Subject output(
      String topic, long history, Function<byte[], T> decoder, BiConsumer<T, Arrival> user) {
    return new Subject(
        List.of(topic),
        history,
        (record, arrival) -> {
          try {
            user.accept(decoder.apply(record.value()), arrival);
          } catch (UnusableInputException e) {
            state.addUnreadable(topic, String.valueOf(e.getMessage()), arrival);
          }
        });
  }
}
