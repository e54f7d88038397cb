package io.nearmiss.app.live;

import static io.nearmiss.app.live.TestTopics.awaitThat;
import static org.assertj.core.api.Assertions.assertThat;

import io.nearmiss.core.text.Micros;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.EventType;
import io.nearmiss.schemas.Pose;
import io.nearmiss.schemas.Rejection;
import io.nearmiss.schemas.Status;
import io.nearmiss.schemas.StatusType;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whatever some bodies do, a couple far from them gets its alerts from the live monitor. */
@Tag("slow")
class OneBodysTroubleIT {
  @TempDir private Path folder;
  @AutoClose private TestTopics topics = new TestTopics();

  @Test
  @Promise
  void thousandsOfTagsAtOnePointAreNamedAsACrowd() throws IOException {
    List<Pose> poses = new ArrayList<>();
    for (int tenth = 0; tenth < 20; tenth++) {
      for (int tag = 0; tag < 2_000; tag++) {
        poses.add(Couples.pose("tag-" + tag, Shift.START.plusMillis(100L * tenth), 500, 0));
      }
    }
    try (Command unused = run(Couples.SCENE)) {
      topics.publish(poses);
      assertTheCoupleIsAlertedFrom(0);
      List<Status> crowded =
          awaitThat(
              () ->
                  topics.statuses().stream()
                      .filter(each -> each.getType() == StatusType.CROWDED)
                      .toList(),
              all -> all.stream().map(Status::getBody).distinct().count() == 2_000);
      assertThat(crowded).allMatch(each -> each.getDetail().contains("(500.0, 0.0)"));
    }
  }

  @Test
  @Promise
  void twoHugeHullsThatTurnInsideEachOtherCollide() throws IOException {
    Random random = new Random(1);
    StringJoiner points = new StringJoiner(", ");
    for (int i = 0; i < 10_000; i++) {
      double z = 2 * random.nextDouble() - 1;
      double angle = 2 * Math.PI * random.nextDouble();
      double radius = Math.sqrt(1 - z * z);
      points.add(List.of(radius * Math.cos(angle), radius * Math.sin(angle), z).toString());
    }
    String scene =
        """
        models:
          boulder: {match: "boulder-*", shape: {type: hull, points: [%s]}}
          other: {match: "*", margin: 0.25, shape: {type: sphere, radius: 0.3}}
        """
            .formatted(points);
    List<Pose> poses = new ArrayList<>();
    for (int tenth = 0; tenth < 1_200; tenth++) {
      poses.add(turned("boulder-1", 100 * tenth, 0.1 * tenth));
      poses.add(turned("boulder-10", 100 * tenth + 30, 0.3 - 0.13 * tenth));
    }
    try (Command unused = run(scene)) {
      topics.publish(poses, pose -> 0);
      assertTheCoupleIsAlertedFrom(120);
      assertThat(topics.events())
          .anyMatch(
              each -> each.getA().equals("boulder-1") && each.getType() == EventType.COLLISION);
    }
  }

  @Test
  @Promise
  void timesInMillisecondsAreRejectedInThoseWords() throws IOException {
    try (Command unused = run(Couples.SCENE)) {
      topics.publish(
          List.of(Couples.loner("millis", Micros.toInstant(System.currentTimeMillis()))));
      assertTheCoupleIsAlertedFrom(0);
      assertRejected("not milliseconds");
    }
  }

  @Test
  @Promise
  void aSchemaThatTheRegistryHasNoRouteForCostsOneRecord() throws IOException {
    Path login =
        Files.writeString(folder.resolve("client.properties"), RegistryStandIn.CREDENTIALS);
    try (RegistryStandIn registry = new RegistryStandIn()) {
      topics =
          new TestTopics(
              SuiteKafka.bootstrap(),
              "--schema-registry=" + registry.url(),
              "--kafka-config=" + login);
      ProducerRecord<byte[], byte[]> record =
          new ProducerRecord<>(topics.poseTopic(), 0, null, new byte[] {2});
      record
          .headers()
          .add(
              "__value_schema_id",
              ByteBuffer.allocate(17)
                  .put((byte) 1)
                  .putLong(0)
                  .putLong(RegistryStandIn.UNROUTED_ID)
                  .array());
      try (Command unused = run(Couples.SCENE)) {
        topics.send(List.of(record));
        assertTheCoupleIsAlertedFrom(0);
        assertRejected("its schema");
      }
    }
  }

  private static Pose turned(String body, int millis, double yaw) {
    return new Pose(
        Shift.START.plusMillis(millis),
        body,
        500.0,
        0.0,
        0.0,
        0.0,
        0.0,
        Math.sin(yaw / 2),
        Math.cos(yaw / 2),
        "",
        "",
        "");
  }

  /** Its poses queue behind whatever is in the first partition. */
  private void assertTheCoupleIsAlertedFrom(int second) {
    topics.publish(Couples.of(0, second, second + 10), pose -> 0);
    List<EventType> alerts =
        awaitThat(
            () ->
                topics.events().stream()
                    .filter(each -> each.getA().equals("0a"))
                    .map(Event::getType)
                    .toList(),
            all -> all.size() >= 2);
    assertThat(alerts).containsExactly(EventType.NEAR_MISS, EventType.ENDED);
  }

  private void assertRejected(String words) {
    assertThat(awaitThat(topics::rejections, all -> !all.isEmpty()))
        .singleElement()
        .extracting(Rejection::getDetail)
        .asString()
        .contains(words);
  }

  private Command run(String scene) throws IOException {
    Path file = Files.writeString(folder.resolve("scene.yaml"), scene);
    return Command.start(
            topics.arguments(
                "run", "--scene", file, "--state", folder.resolve("state"), "--lateness=1m"))
        .awaitSaying("Watching");
  }
}
