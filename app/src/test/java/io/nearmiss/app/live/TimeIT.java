package io.nearmiss.app.live;

import static io.nearmiss.app.live.TestTopics.awaitThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.nearmiss.app.monitor.EmbeddedMonitor;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.EventType;
import io.nearmiss.schemas.Pose;
import io.nearmiss.schemas.Rejection;
import io.nearmiss.schemas.RejectionReason;
import io.nearmiss.schemas.Status;
import io.nearmiss.schemas.StatusType;
import io.nearmiss.schemas.WireFormat;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Event time on a real broker. FleetClockTest has the finer cases, on a simulated clock. */
class TimeIT {
  @TempDir private Path state;
  @AutoClose private final TestTopics topics = new TestTopics();
  private EmbeddedMonitor monitor;

  @AfterEach
  void stopMonitor() {
    if (monitor != null) {
      monitor.close();
    }
  }

  @Test
  void silenceIsNoticedDespiteEmptyPartitionsAndReadersWithNone() throws Exception {
    createPoseTopic(3);
    start("--parallelism", 4, "--lateness", "1s");
    Properties transactional = topics.kafka().producerProperties();
    transactional.put("transactional.id", topics.poseTopic());
    try (var producer = new KafkaProducer<byte[], byte[]>(transactional)) {
      producer.initTransactions();
      producer.beginTransaction();
      producer.send(topics.recordOf(Couples.loner("quiet", Shift.START), 1)).get();
      for (Pose pose : Couples.of(0, 0, 10)) {
        var unused = producer.send(topics.recordOf(pose, 0));
      }
      producer.commitTransaction();
    }

    awaitStatus(status -> status.getType() == StatusType.LOST && status.getBody().equals("quiet"));
    assertThat(topics.rejections()).isEmpty();
  }

  @Test
  @Tag("slow")
  void aStallIsAnnouncedAndItsBacklogLosesNothing() {
    List<Pose> all =
        Stream.concat(Couples.of(0, 0, 60).stream(), Couples.of(1, 0, 60).stream()).toList();
    Shift shift = Shift.of(Couples.SCENE, Shift.withClosing(all));
    Instant began = Instant.now();
    start("--parallelism", 2, "--lateness", "5s");
    topics.publish(Couples.of(0, 0, 9), Couples::coupleOf);
    topics.publish(Couples.of(1, 0, 9), Couples::coupleOf);

    Instant before = Shift.START.plusMillis(8_900);
    awaitStatus(s -> s.getType() == StatusType.STALLED && before.equals(s.getNewestPose()));
    assertThat(topics.statuses()).extracting(Status::getType).doesNotContain(StatusType.LOST);

    // The monitor has read one partition's whole backlog before the other's is even sent.
    topics.publish(Couples.of(0, 9, 60), Couples::coupleOf);
    awaitThat(topics::events, events -> events.stream().anyMatch(e -> after(e, 59)));
    topics.publish(Couples.of(1, 9, 60), Couples::coupleOf);
    topics.publish(Shift.closing(all), Couples::coupleOf);

    assertThat(Shift.distinct(topics.awaitEvents(shift.events().size()))).isEqualTo(shift.events());
    assertThat(topics.rejections()).isEmpty();
    awaitStatus(s -> s.getType() == StatusType.HEARTBEAT && s.getNewestPose().isAfter(before));
    long beats = topics.statuses().stream().filter(status -> status.getBody() == null).count();
    assertThat(beats).isLessThanOrEqualTo(Duration.between(began, Instant.now()).toSeconds());
  }

  @Test
  void aRobotTwoSecondsBehindDelaysOnlyItsOwnPairs() {
    Predicate<Pose> held = p -> p.getBody().equals("1b") && p.getTime().isAfter(second(8));
    List<Pose> all = new ArrayList<>(Couples.of(0, 0, 10));
    all.addAll(Couples.of(1, 0, 10));
    all.add(Couples.loner("canary", Shift.START));
    topics.publish(all.stream().filter(held.negate()).toList());
    start();

    awaitStatus(status -> status.getType() == StatusType.LOST);
    assertThat(topics.awaitEvents(2)).extracting(Event::getA).containsOnly("0a");
    assertThat(topics.events()).last().extracting(Event::getType).isEqualTo(EventType.ENDED);

    topics.publish(all.stream().filter(held).toList());
    assertThat(topics.awaitEvents(4)).filteredOn(e -> e.getA().equals("1a")).hasSize(2);
    assertThat(topics.rejections()).isEmpty();
  }

  @Test
  void clocksAheadOfTheBrokersHarmNoOtherBody() {
    start("--lateness", "1s");
    Instant now = Instant.now();
    topics.publish(
        List.of(
            Couples.loner("canary", now.minusSeconds(10)),
            Couples.loner("six", now.plusSeconds(6)),
            Couples.loner("nine", now.plusSeconds(9)),
            Couples.loner("years", now.plus(Duration.ofDays(3 * 365)))));
    Instant sent = Instant.now();
    awaitStatus(status -> status.getType() == StatusType.LOST);

    topics.publish(List.of(Couples.pose("a", sent, 0, 0), Couples.pose("b", sent, 0.1, 0)));
    topics.publish(
        List.of(
            Couples.pose("a", sent.plusMillis(100), 0, 0),
            Couples.pose("b", sent.plusMillis(100), 0.1, 0)));

    assertThat(topics.awaitEvents(2)).extracting(Event::getType).contains(EventType.COLLISION);
    assertThat(awaitThat(topics::rejections, all -> !all.isEmpty()))
        .extracting(Rejection::getBody, Rejection::getReason)
        .containsExactly(tuple("years", RejectionReason.FUTURE));
  }

  @Test
  void soItIsWithOldTimesOnATopicWithoutTheBrokersTimestamps() throws Exception {
    createPoseTopic(1);
    List<Pose> first = new ArrayList<>(List.of(Couples.loner("canary", Shift.START)));
    for (Pose pose : Couples.of(0, 0, 6)) {
      first.add(pose);
      first.add(Couples.loner("six", pose.getTime().plusSeconds(6)));
    }
    topics.publish(first);
    Instant years = Instant.now().plus(Duration.ofDays(3 * 365));
    topics.publish(List.of(Couples.loner("years", years), Couples.loner("more years", years)));
    start("--lateness", "1s");
    awaitStatus(status -> status.getType() == StatusType.LOST);

    topics.publish(Couples.of(0, 6, 10));

    assertThat(topics.awaitEvents(2)).extracting(Event::getType).contains(EventType.ENDED);
    assertThat(topics.rejections())
        .extracting(Rejection::getReason)
        .containsExactly(RejectionReason.FUTURE, RejectionReason.FUTURE);
  }

  @Test
  @Tag("slow")
  void reorderRepairsTheBacklogOfAProducerThatSetsNoKey() {
    Shift shift = Shift.warehouse();
    Random random = new Random(3);
    topics.send(
        shift.poses().stream()
            .map(WireFormat.POSES::encode)
            .map(
                value ->
                    new ProducerRecord<byte[], byte[]>(
                        topics.poseTopic(), random.nextInt(8), null, value))
            .toList());
    start("--scene", shift.scene(), "--reorder", "500ms", "--parallelism", 2);

    awaitThat(
        topics::events,
        events -> events.size() >= shift.events().size() || !topics.rejections().isEmpty());
    assertThat(topics.rejections().stream().limit(3)).isEmpty();
    assertThat(Shift.distinct(topics.events())).isEqualTo(shift.events());
  }

  private void start(Object... options) {
    monitor = EmbeddedMonitor.start(topics.settings(options), state);
  }

  private void createPoseTopic(int partitions) throws Exception {
    try (Admin admin = topics.kafka().newAdmin()) {
      admin
          .createTopics(List.of(new NewTopic(topics.poseTopic(), partitions, (short) 1)))
          .all()
          .get();
    }
  }

  private void awaitStatus(Predicate<Status> wanted) {
    awaitThat(topics::statuses, statuses -> statuses.stream().anyMatch(wanted));
  }

  private static boolean after(Event event, int seconds) {
    return event.getTime().isAfter(second(seconds));
  }

  private static Instant second(int seconds) {
    return Shift.START.plusSeconds(seconds);
  }
}
