package io.nearmiss.app.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.pose.Unusable;
import io.nearmiss.core.text.Micros;
import io.nearmiss.formats.decode.JsonPoseOptions;
import io.nearmiss.job.kafka.PoseParser;
import io.nearmiss.schemas.RejectionReason;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class MqttPosesTest {
  private static final Instant ARRIVAL = Instant.parse("2026-03-01T10:00:05Z");
  private static final Instant STAMP = Instant.parse("2026-03-01T10:00:00Z");
  private static final String PLACE =
      "'agvPosition': {'x': 4, 'y': 2, 'theta': 0, 'mapId': 'hall', 'positionInitialized': true}";
  private static final String STAMPED = "{'timestamp': '" + STAMP + "', " + PLACE + "}";
  private static final String STATE =
      STAMPED.replaceFirst("\\{", "{'manufacturer': 'acme', 'serialNumber': '7', ");

  private final MqttPoses poses =
      new MqttPoses(
          new JsonPoseOptions().decoder(null), List.of("uagv/#", "fleet/+/+/pose", "cart/#"));

  @Test
  void aVehiclesStateAndVisualizationAreOfOneBody() {
    assertThat(pose("uagv/v2/acme/7/state", STATE).body()).isEqualTo("acme/7");
    assertThat(pose("uagv/v2/acme/7/visualization", STAMPED))
        .returns("acme/7", ReceivedPose::body)
        .returns(Micros.of(STAMP), ReceivedPose::time);
  }

  @Test
  void onlyAVisualizationTakesItsArrivalTime() {
    String untimed = STATE.replace("'timestamp': '" + STAMP + "', ", "");

    assertThat(pose("uagv/v2/acme/7/visualization", "{" + PLACE + "}").time())
        .isEqualTo(Micros.of(ARRIVAL));
    assertThat(read("uagv/v2/acme/7/state", untimed)).singleElement().isInstanceOf(Unusable.class);
    assertThat(read("uagv/v2/acme/7/visualization", "{'timestamp': 'soon', " + PLACE + "}"))
        .singleElement()
        .isInstanceOf(Unusable.class);
  }

  @Test
  void passesOverWhatIsNoFreshPose() {
    assertThat(poses.read("uagv/v2/acme/7/state", bytes(STATE), true, ARRIVAL)).isEmpty();
    assertThat(read("uagv/v2/acme/7/state", "")).isEmpty();
    assertThat(read("uagv/v2/acme/7/connection", STATE)).isEmpty();
    assertThat(read("uagv/v2/acme/7/factsheet", "{}")).isEmpty();
  }

  @Test
  void aMessageThatNamesNoBodyIsOfItsTopic() {
    String place = "'time': 1, 'x': 1, 'y': 2}";

    assertThat(pose("fleet/east/amr-1/pose", "{" + place).body()).isEqualTo("east/amr-1");
    assertThat(pose("fleet/east/amr-1/pose", "{'body': 'tag', " + place).body()).isEqualTo("tag");
    assertThat(pose("fleet/east/amr-10/pose", "{" + place).body()).isEqualTo("east/amr-10");
    assertThat(pose("cart/3", "{" + place).body()).isEqualTo("cart/3");
  }

  @Test
  void readsEveryTagOfAnArrayPastOneThatHasNoPosition() {
    JsonPoseOptions options =
        CommandLine.populateCommand(
            new JsonPoseOptions(),
            "--length-unit=mm",
            "--map=body=tagId,x=data.coordinates.x,y=data.coordinates.y");
    String tags =
        """
        [{'tagId': '1', 'timestamp': 1772359200.1, 'data': {'coordinates': {'x': 4200, 'y': 900}}},
         {'tagId': '2', 'timestamp': 1772359200.1, 'success': false, 'data': {}},
         {'tagId': '10', 'timestamp': 1772359200.1, 'data': {'coordinates': {'x': 500, 'y': 0}}}]""";

    assertThat(
            new MqttPoses(options.decoder(null), List.of("tags"))
                .read("tags", bytes(tags), false, ARRIVAL))
        .extracting(each -> each instanceof ReceivedPose at ? at.body() + " " + at.x() : "none")
        .containsExactly("1 4.2", "none", "10 0.5");
  }

  @Test
  void refusesAMessagePastTheLimit() {
    assertThat(read("cart/3", " ".repeat(PoseParser.MAX_RECORD_BYTES) + STATE))
        .extracting(reading -> ((Unusable) reading).reason())
        .containsExactly(RejectionReason.TOO_LARGE);
  }

  @Test
  void aDamagedMessageGivesAPoseOrAReason() {
    SplittableRandom random = new SplittableRandom(1);
    List<Reading> readings = new ArrayList<>();
    for (int i = 0; i < 3_000; i++) {
      byte[] message = bytes(i % 2 == 0 ? STATE : "{" + PLACE + "}");
      message[random.nextInt(message.length)] = (byte) random.nextInt();
      int length = i % 5 == 0 ? random.nextInt(1, message.length) : message.length;
      readings.addAll(
          poses.read(
              "uagv/v2/acme/7/visualization", Arrays.copyOf(message, length), false, ARRIVAL));
    }

    assertThat(readings)
        .hasSize(3_000)
        .hasAtLeastOneElementOfType(ReceivedPose.class)
        .hasAtLeastOneElementOfType(Unusable.class);
  }

  private ReceivedPose pose(String topic, String message) {
    List<Reading> readings = read(topic, message);
    assertThat(readings).singleElement().isInstanceOf(ReceivedPose.class);
    return (ReceivedPose) readings.get(0);
  }

  private List<Reading> read(String topic, String message) {
    return poses.read(topic, bytes(message), false, ARRIVAL);
  }

  private static byte[] bytes(String message) {
    return message.replace('\'', '"').getBytes(UTF_8);
  }
}
