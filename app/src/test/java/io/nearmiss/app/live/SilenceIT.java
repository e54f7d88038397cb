package io.nearmiss.app.live;

import static io.nearmiss.app.live.TestTopics.awaitThat;
import static org.assertj.core.api.Assertions.assertThat;

import io.nearmiss.app.broker.EmbeddedBroker;
import io.nearmiss.job.kafka.PosePublisher;
import io.nearmiss.job.kafka.Topics;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.EventType;
import io.nearmiss.schemas.Pose;
import io.nearmiss.schemas.Rejection;
import io.nearmiss.schemas.Status;
import io.nearmiss.schemas.StatusType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Troubles around the monitor that could cost collisions. Each loses none, or is told of. */
@Tag("slow")
class SilenceIT {
  @TempDir private Path folder;
  @AutoClose private TestTopics topics = new TestTopics();

  @Test
  @Promise
  void exactlyOnceLosesNothingWhenCheckpointsFailForLongerThanATransactionLasts() throws Exception {
    Path config =
        Files.writeString(folder.resolve("client.properties"), "transaction.timeout.ms=9000");
    topics = new TestTopics(SuiteKafka.bootstrap(), "--kafka-config=" + config);
    List<Pose> poses = Couples.of(0, 0, 30);
    List<Event> expected = Shift.of(Couples.SCENE, poses).events();
    try (Command run = run("--exactly-once");
        Admin admin = topics.kafka().newAdmin()) {
      topics.publish(Couples.of(0, 0, 10));
      topics.awaitEvents(2);

      // A file in the folder's place fails every write, as a full disk does.
      Path saved = folder.resolve("state/run-1");
      Files.move(saved, folder.resolve("aside"));
      Files.createFile(saved);
      topics.publish(Couples.of(0, 10, 20));
      assertThat(awaitStalled("wait for a checkpoint").getBehind()).isGreaterThan(5);
      assertThat(Metrics.of(run.err()).sum("stalled")).isEqualTo(1);
      run.awaitSaying("wait for a checkpoint");
      awaitThat(() -> openTransactions(admin), open -> open == 0);
      assertThat(topics.events()).hasSize(2);

      Files.delete(saved);
      Files.move(folder.resolve("aside"), saved);
      topics.awaitEvents(4);
      topics.publish(Couples.of(0, 20, 30));
      assertThat(topics.awaitEvents(expected.size())).containsExactlyElementsOf(expected);
    }
  }

  @Test
  @Promise
  void posesThatRetentionTookAreReportedWithTheirTimes() throws Exception {
    topics.publish(Couples.of(0, 0, 10), pose -> 0);
    try (Command first = run()) {
      awaitThat(() -> Metrics.of(first.err()).sum("watermarkLagMillis"), lag -> isPast(lag, 6));
    }
    topics.publish(Couples.of(0, 10, 30), pose -> 0);
    try (Admin admin = topics.kafka().newAdmin()) {
      var beforeSecond22 = RecordsToDelete.beforeOffset(Couples.of(0, 0, 22).size());
      admin
          .deleteRecords(Map.of(new TopicPartition(topics.poseTopic(), 0), beforeSecond22))
          .all()
          .get();
    }
    try (Command second = run()) {
      Status missed = awaitStatus(status -> status.getType() == StatusType.MISSED);
      assertThat(missed.getSince())
          .isBetween(Shift.START.plusSeconds(9), Shift.START.plusSeconds(10));
      assertThat(missed.getUntil()).isEqualTo(Shift.START.plusSeconds(22));
      assertThat(Metrics.of(second.err()).sum("recordsMissed")).isEqualTo(240);
      second.awaitSaying("240 records of " + topics.poseTopic() + " partition 0 were deleted");
    }
  }

  @Test
  @Promise
  void anotherProducersOpenTransactionDelaysPosesAndLosesNone() throws Exception {
    Properties transactional = topics.kafka().producerProperties();
    transactional.put("transactional.id", topics.poseTopic());
    transactional.put("transaction.timeout.ms", "600000");
    try (Command run = run("--lateness=1s");
        var other = new KafkaProducer<byte[], byte[]>(transactional)) {
      other.initTransactions();
      other.beginTransaction();
      other.send(topics.recordOf(Couples.loner("other", Shift.START), 1)).get();
      topics.publish(Couples.of(1, 0, 30), Couples::coupleOf);
      topics.publish(Couples.of(0, 0, 30), Couples::coupleOf);

      awaitStalled("open transaction holds back " + topics.poseTopic() + " partition 1");
      assertThat(topics.awaitEvents(6)).extracting(Event::getA).containsOnly("0a");
      other.abortTransaction();
      awaitThat(() -> topics.events().size() + topics.rejections().size(), count -> count >= 12);
      assertThat(topics.rejections()).isEmpty();
      assertThat(run.err()).contains("open transaction");
    }
  }

  @Test
  @Promise
  void aMonitorThatReadsMoreSlowlyThanPosesComeSaysHowFarBehindItIs() throws Exception {
    // Each fetch waits a second, and then brings one batch.
    Path throttle =
        Files.write(
            folder.resolve("client.properties"),
            List.of(
                "max.partition.fetch.bytes=1",
                "fetch.min.bytes=1000000",
                "fetch.max.wait.ms=1000"));
    try (Command run = run("--kafka-config=" + throttle);
        PosePublisher fleet = topics.kafka().posePublisher()) {
      List<Status> statuses =
          awaitThat(
              () -> {
                Instant now = Instant.ofEpochMilli(System.currentTimeMillis());
                List.of("amr-1", "amr-10").forEach(body -> fleet.publish(Couples.loner(body, now)));
                fleet.flush();
                return topics.statuses();
              },
              all -> all.stream().anyMatch(each -> each.getDetail().contains("wait to be read")));
      assertThat(statuses)
          .filteredOn(each -> each.getDetail().contains("wait to be read"))
          .allSatisfy(
              each -> {
                assertThat(each.getType()).isEqualTo(StatusType.STALLED);
                assertThat(each.getBehind()).isGreaterThan(5);
              });
      run.awaitSaying("wait to be read");
      assertThat(topics.rejections()).isEmpty();
    }
  }

  @Test
  void eventsThatCannotLeaveStallTheMonitorWithoutBlameOnTheProducers() throws Exception {
    try (Command run = run("--lateness=10m", "--checkpoint-interval=1h");
        Admin admin = topics.kafka().newAdmin();
        PosePublisher fleet = topics.kafka().posePublisher()) {
      topics.publish(Couples.of(0, 0, 15));
      awaitStatus(status -> status.getType() == StatusType.HEARTBEAT);
      awaitThat(() -> Metrics.of(run.err()).sum("type_events"), count -> count == 2);
      delete(admin, topics.kafka().topics().events());
      // The producer takes this one event without complaint, and keeps trying to send it.
      Couples.of(0, 15, 19).forEach(fleet::publish);
      fleet.flush();

      assertThat(awaitStalled("cannot write to its topics").getBehind()).isGreaterThan(5);
      assertThat(Metrics.of(run.err()).sum("behindMillis")).isGreaterThan(5_000);
      topics.kafka().createTopics();
      assertThat(topics.awaitEvents(1)).last().returns(EventType.NEAR_MISS, Event::getType);
      run.awaitSaying("Recovered.");
      assertThat(topics.statuses()).noneMatch(status -> status.getDetail().contains("producers"));
    }
  }

  @Test
  @Promise
  void compactedAndSmallTopicsStopNothing() throws Exception {
    Map<String, String> awkward = Map.of("cleanup.policy", "compact", "max.message.bytes", "10000");
    Topics names = topics.kafka().topics();
    try (Admin admin = topics.kafka().newAdmin()) {
      admin
          .createTopics(
              Stream.of(names.status(), names.rejected(), names.events())
                  .map(name -> new NewTopic(name, 1, (short) 1).configs(awkward))
                  .toList())
          .all()
          .get();
    }
    try (Command run = run()) {
      topics.send(
          Collections.nCopies(30, new ProducerRecord<>(topics.poseTopic(), new byte[50_000])));

      topics.publish(Couples.of(0, 0, 10));

      topics.awaitEvents(2);
      awaitStatus(status -> status.getBehind() != null);
      List<Rejection> rejections = awaitThat(topics::rejections, all -> all.size() >= 30);
      assertThat(rejections).hasSize(30).allMatch(Rejection::getTruncated);
      run.awaitSaying(names.events() + " is compacted");
    }
  }

  @Test
  @Promise
  void aSavepointIsRefusedWhereItsOffsetsMeanSomethingElse() throws Exception {
    Path savepoint;
    run().close();
    try (Stream<Path> saved = Files.list(folder.resolve("state/run-1"))) {
      savepoint =
          saved.filter(each -> each.toString().contains("savepoint-")).findAny().orElseThrow();
    }
    try (EmbeddedBroker broker = EmbeddedBroker.start(0, folder.resolve("kafka"));
        TestTopics elsewhere =
            new TestTopics(broker.bootstrap(), "--pose-topic=" + topics.poseTopic())) {
      assertRefused(elsewhere, savepoint, "was saved from " + topics.poseTopic());
      savepoint = Files.move(savepoint, folder.resolve("copy"));
      assertRefused(elsewhere, savepoint, "is not the one that this state was saved from");
      Command.start(
              elsewhere.arguments(
                  "run",
                  "--state",
                  folder.resolve("moved"),
                  "--from-savepoint",
                  savepoint,
                  "--trust-offsets"))
          .awaitSaying("Watching")
          .close();
    }
    try (Admin admin = topics.kafka().newAdmin()) {
      delete(admin, topics.poseTopic());
    }
    assertRefused(topics, savepoint, "the topic " + topics.poseTopic() + " is not the one");
  }

  private void assertRefused(TestTopics on, Path savepoint, String words) {
    Command run =
        Command.start(
            on.arguments(
                "run", "--state", folder.resolve("refused"), "--from-savepoint", savepoint));
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains(words, "--trust-offsets");
  }

  private Command run(String... more) {
    List<Object> all = new ArrayList<>(List.of("run", "--state", folder.resolve("state")));
    all.addAll(List.of(more));
    all.add("--metrics-port=0");
    return Command.start(topics.arguments(all.toArray())).awaitSaying("Watching");
  }

  private static void delete(Admin admin, String topic) throws Exception {
    admin.deleteTopics(List.of(topic)).all().get();
    awaitThat(
        () -> admin.listTopics().names().toCompletionStage().toCompletableFuture().join(),
        all -> !all.contains(topic));
  }

  private static boolean isPast(double watermarkLag, int second) {
    return System.currentTimeMillis() - watermarkLag
        > Shift.START.plusSeconds(second).toEpochMilli();
  }

  private long openTransactions(Admin admin) {
    return admin.listTransactions().all().toCompletionStage().toCompletableFuture().join().stream()
        .filter(each -> each.transactionalId().startsWith(topics.kafka().topics().events()))
        .filter(each -> each.state() == TransactionState.ONGOING)
        .count();
  }

  private Status awaitStalled(String words) {
    return awaitStatus(
        status -> status.getType() == StatusType.STALLED && status.getDetail().contains(words));
  }

  private Status awaitStatus(Predicate<Status> wanted) {
    return awaitThat(topics::statuses, all -> all.stream().anyMatch(wanted)).stream()
        .filter(wanted)
        .findFirst()
        .orElseThrow();
  }
}
