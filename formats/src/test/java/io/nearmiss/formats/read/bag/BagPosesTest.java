package io.nearmiss.formats.read.bag;

import static io.nearmiss.schemas.RejectionReason.NOT_FINITE;
import static io.nearmiss.schemas.RejectionReason.NOT_LOCALISED;
import static io.nearmiss.schemas.RejectionReason.UNDECODABLE;
import static java.lang.Math.PI;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.text.UnusableInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BagPosesTest {
  @TempDir Path folder;
  private final Bag bag = new Bag();

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 6, 7})
  void readsCdrOfEitherVersionAndByteOrder(int kind) throws IOException {
    CdrWriter pose = new CdrWriter(kind).header(1.0000015, "world");
    pose.doubles(1, 2, 3, 0.5, -0.5, 0.5, 0.5).doubles(new double[36]);
    CdrWriter tf = new CdrWriter(kind).sequence(2);
    tf.header(2, "world").text("b").pose(4, 5, 0, 0).header(3, "/world").text("c").pose(6, 7, 0, 0);
    bag.message("/a/pose", "geometry_msgs/msg/PoseWithCovarianceStamped", 1, pose.toArray());
    bag.message("/tf", Bag.TF, 2, tf.toArray());

    Outcome outcome = read();

    assertThat(outcome.lines())
        .containsExactly(
            "1.0 a world 1.000 2.000", "2.0 b world 4.000 5.000", "3.0 c world 6.000 7.000");
    assertThat(outcome.poses().get(0))
        .extracting("time", "z", "qx", "qy", "qz", "qw")
        .containsExactly(1_000_002L, 3.0, 0.5, -0.5, 0.5, 0.5);
  }

  @Test
  void composesTfWithStaticsAndInterpolatesWhateverTheFileOrder() throws IOException {
    bag.tf("/tf", 2, "odom", "base_footprint", 2, 0, 0)
        .tf("/tf", 1, "odom", "base_footprint", 1, 0, 0)
        .tf("/tf", 2, "base_link", "wheel", 0, 0.2, 1)
        .tf("/tf", 3, "map", "odom", 12, 0, PI)
        .tf("/tf", 1, "map", "odom", 10, 0, 0)
        .tf("/tf_static", 0, "base_footprint", "base_link", 0.5, 0, 0)
        .odometry("/odom", 1, "odom", "base_link", 1, 0)
        .pose("/goal_pose", 1, "map", 9, 9);

    Outcome outcome = read();

    assertThat(outcome.lines())
        .containsExactly("1.0 run map 11.500 0.000", "2.0 run map 11.000 2.500");
    assertThat(outcome.poses().get(1).qz()).isCloseTo(Math.sqrt(0.5), within(1e-12));
    assertThat(outcome.notes())
        .containsExactly(
            "run.mcap: passed over /goal_pose, /odom; --ros-topic and --body-frame choose",
            "run.mcap: body 'run' is tf frame base_link, on site 'map' (2 poses)");
    assertThat(read("--ros-topic", "/odom").lines()).containsExactly("1.0 run map 11.000 0.000");
    assertThat(read("--fixed-frame", "odom").lines())
        .containsExactly("1.0 run odom 1.500 0.000", "2.0 run odom 2.500 0.000");
    assertThat(read("--body-frame", "base_f*").lines())
        .containsExactly("1.0 run map 11.000 0.000", "2.0 run map 11.000 2.000");
  }

  @ParameterizedTest
  @CsvSource({"/%s, ''", "'', %s/", "/%s, %s/", "'', %s_"})
  void keepsAFleetApartHoweverItIsNamespaced(String topicPrefix, String framePrefix)
      throws IOException {
    for (int i = 1; i <= 2; i++) {
      String topic = topicPrefix.formatted("amr" + i) + "/tf";
      String frame = framePrefix.formatted("amr" + i);
      bag.tf(topic + "_static", 0, "map", frame + "odom", 10 * i, 0, 0)
          .tf(topic, i, frame + "odom", frame + "base_link", 0, i, 0)
          .tf(topic, i, frame + "base_link", frame + "arm_base_link", 1, 1, 0)
          .odometry("/amr" + i + "/odometry/filtered", i, frame + "odom", "base_link", 0, -i);
    }

    assertThat(read().lines())
        .containsExactly("1.0 amr1 map 10.000 1.000", "2.0 amr2 map 20.000 2.000");
    assertThat(read("--ros-topic", "/*/filtered").lines())
        .containsExactly("1.0 amr1 map 10.000 -1.000", "2.0 amr2 map 20.000 -2.000");
  }

  @Test
  void odometryFramesAreNotSharedUnlessTheUserSaysSo() throws IOException {
    bag.odometry("/a/odom", 1, "odom", "base_link", 1, 0);
    bag.tf("/b/tf", 2, "odom", "base_link", 2, 0, 0);

    assertThat(read().lines())
        .containsExactly("1.0 a a/odom 1.000 0.000", "2.0 b b/odom 2.000 0.000");
    assertThat(read().said()).contains("warning: no transform joins a/odom, b/odom");
    assertThat(read("--fixed-frame", "odom").lines())
        .containsExactly("1.0 a odom 1.000 0.000", "2.0 b odom 2.000 0.000");
  }

  @Test
  void prefersAPoseInTheMapToOdometryThatNothingPlaces() throws IOException {
    bag.tf("/a/tf", 1, "odom", "base_link", 1, 0, 0).pose("/a/amcl_pose", 1, "map", 5, 5);

    assertThat(read().lines()).containsExactly("1.0 a map 5.000 5.000");
  }

  @Test
  void aTopicThatAFleetSharesIsSplitByChildFrame() throws IOException {
    bag.odometry("/poses", 1, "map", "a/base_link", 1, 0).odometry("/poses", 2, "map", "b", 2, 0);

    assertThat(read().lines()).containsExactly("1.0 a map 1.000 0.000", "2.0 b map 2.000 0.000");
  }

  @Test
  void theFixedFrameNeedNotBeAboveTheBody() throws IOException {
    bag.tf("/tf_static", 0, "map", "dock", 10, 0, PI / 2).pose("/a/pose", 1, "map", 10, 3);

    assertThat(read("--fixed-frame", "/dock").lines()).containsExactly("1.0 a dock 3.000 0.000");
    assertThatThrownBy(() -> read("--fixed-frame", "earth"))
        .isInstanceOf(UnusableInputException.class)
        .hasMessageContaining("from /a/pose to --fixed-frame earth; the frames above it are map");
  }

  @Test
  void aRobotThatChangesMapsChangesSite() throws IOException {
    for (int t = 1; t <= 4; t++) {
      bag.tf("/tf", t, t <= 2 ? "floor1" : "floor2", "odom", t <= 2 ? 0 : 100, 0, 0);
      bag.tf("/tf", t + 0.5, "odom", "base_link", t, 0, 0);
    }

    assertThat(read().lines())
        .containsExactly(
            "1.5 run floor1 1.000 0.000",
            "2.5 run floor1 2.000 0.000",
            "3.5 run floor2 103.000 0.000");
  }

  @Test
  void whatCannotBePlacedIsRejectedAndNeverGuessed() throws IOException {
    for (int t : new int[] {2, 12, 23}) {
      bag.tf("/tf", t, "map", "odom", t, 0, 0);
    }
    for (int t : new int[] {1, 3, 15, 24}) {
      bag.tf("/tf", t, "odom", "base_link", 0, t, 0);
    }
    bag.tf("/tf", 4, "odom", "base_link", Double.NaN, 0, 0);
    bag.message("/tf", Bag.TF, 5, Bag.cdr().sequence(-1).toArray());

    Outcome outcome = read();

    assertThat(outcome.lines()).containsExactly("3.0 run map 3.000 3.000");
    assertThat(outcome.rejected())
        .extracting("reason", "source.position")
        .containsExactlyInAnyOrder(
            tuple(NOT_LOCALISED, 4L),
            tuple(NOT_LOCALISED, 6L),
            tuple(NOT_LOCALISED, 7L),
            tuple(NOT_FINITE, 8L),
            tuple(UNDECODABLE, 9L));
  }

  @Test
  void aLoopInTfIsRejected() throws IOException {
    bag.tf("/tf", 1, "odom", "base_link", 1, 0, 0).tf("/tf", 1, "base_link", "odom", 1, 0, 0);

    assertThat(read().rejected()).singleElement().extracting("detail").asString().contains("loop");
  }

  @Test
  void listsTheCandidatesWhenItCannotTell() throws IOException {
    bag.tf("/tf", 1, "map", "base_link", 1, 0, 0).pose("/tag7/pose", 1, "map", 2, 0);

    assertThatThrownBy(this::read)
        .isInstanceOf(UnusableInputException.class)
        .hasMessage(
            """
            run.mcap: cannot tell whether base_link and /tag7/pose are one body or two. Choose from:
              --body-frame base_link
              --ros-topic /tag7/pose\
            """);
    assertThatThrownBy(() -> read("--ros-topic", "/tag8/pose"))
        .hasMessageContainingAll("matches --ros-topic /tag8/pose", "--ros-topic /tag7/pose");
    assertThat(read("--ros-topic", "/tf,/tag7/pose").lines())
        .containsExactly("1.0 run map 1.000 0.000", "1.0 tag7 map 2.000 0.000");
  }

  @Test
  void saysWhatABagWithoutPosesHolds() {
    bag.message("/chatter", "std_msgs/msg/String", 1, Bag.cdr().text("hello").toArray());
    bag.message("/pose", Bag.POSE, 1, new byte[] {0x28, (byte) 0xB5, 0x2F, (byte) 0xFD});

    assertThatThrownBy(this::read)
        .isInstanceOf(UnusableInputException.class)
        .hasMessageContainingAll("/chatter (std_msgs/msg/String, cdr)", "--compression-mode");
  }

  @Test
  void fallsBackOnLogTimeAndWarnsOfClocksThatDiffer() throws IOException {
    bag.pose("/a/pose", 5, "map", 1, 0);
    bag.message("/b/pose", Bag.POSE, 6, Bag.cdr().header(0, "map").pose(2, 0, 0, 0).toArray());

    assertThat(read().lines()).containsExactly("5.0 a map 1.000 0.000", "1006.0 b map 2.000 0.000");
    assertThat(read().said()).contains("/b/pose has no header stamps", "--ros-time log");
    assertThat(read("--ros-time", "log").lines())
        .containsExactly("1005.0 a map 1.000 0.000", "1006.0 b map 2.000 0.000");
  }

  @Test
  void aLaterPartOfASplitRecordingHasTheNameAndStaticsOfTheFirst() throws IOException {
    Files.writeString(folder.resolve("metadata.yaml"), "");
    Bag first = new Bag().tf("/tf_static", 0, "map", "odom", 7, 0, 0);
    Files.write(folder.resolve("shift_0.mcap"), first.toBytes("zstd"));
    bag.tf("/tf", 60, "odom", "base_link", 1, 0, 0);

    assertThat(Outcome.of(folder.resolve("shift_1.mcap"), bag.toBytes("zstd")).lines())
        .containsExactly("60.0 shift map 8.000 0.000");
  }

  @Test
  void composesMoreTransformsThanTheSorterHoldsInMemory() throws IOException {
    int steps = 40_000;
    for (int i = steps; i > 0; i--) {
      bag.tf("/tf", i + 0.5, "map", "odom", 0, i + 0.5, 0);
      bag.tf("/tf", i, "odom", "base_link", i, 0, 0);
    }

    assertThat(read().poses())
        .hasSize(steps - 1)
        .allMatch((ReceivedPose p) -> p.x() * 1e6 == p.time() && p.y() == p.x());
  }

  private Outcome read(String... flags) throws IOException {
    return Outcome.of(folder.resolve("run.mcap"), bag.toBytes("zstd"), flags);
  }
}
