package io.nearmiss.core.pose;

import static io.nearmiss.core.stage.Poses.at;
import static io.nearmiss.core.stage.Poses.scene;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.nearmiss.schemas.RejectionReason;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class AdmissionTest {
  private final Admission admission =
      new Admission(
          scene(
              """
              models:
                robot: {match: "r*", shape: {type: sphere, radius: 1}}
              obstacles:
                rack: {shape: {type: sphere, radius: 1}}
              """));

  static Stream<Arguments> faults() {
    return Stream.of(
        arguments(at(0, "", 0, 0), RejectionReason.BAD_ID, "body is empty"),
        arguments(at(0, "r".repeat(257), 0, 0), RejectionReason.BAD_ID, "the limit is 256"),
        arguments(at(0, "r\n1", 0, 0), RejectionReason.BAD_ID, "U+000A"),
        arguments(at(0, "r" + (char) 0xD800, 0, 0), RejectionReason.BAD_ID, "U+D800"),
        arguments(at(0, "r", 0, 0, "", "", "\t"), RejectionReason.BAD_ID, "group holds"),
        arguments(at(0, "r", 0, Double.NaN), RejectionReason.NOT_FINITE, "position"),
        arguments(turned(Double.POSITIVE_INFINITY), RejectionReason.NOT_FINITE, "orientation"),
        arguments(at(0, "r", -2e8, 0), RejectionReason.TOO_FAR, "--length-unit"),
        arguments(at(1.7e12, "r", 0, 0), RejectionReason.TOO_FAR, "--time-unit"),
        arguments(turned(0), RejectionReason.ZERO_QUATERNION, "zero"),
        arguments(at(0, "rack", 0, 0), RejectionReason.OBSTACLE_NAME, "'rack'"),
        arguments(at(0, "person", 0, 0), RejectionReason.UNKNOWN_MODEL, "'person'"),
        arguments(at(0, "r", 0, 0, "", "van", ""), RejectionReason.UNKNOWN_MODEL, "'van'"));
  }

  @ParameterizedTest
  @MethodSource("faults")
  void namesTheFault(ReceivedPose pose, RejectionReason reason, String words) {
    Unusable unusable = (Unusable) admission.admit(pose);

    assertThat(unusable.reason()).isEqualTo(reason);
    assertThat(unusable.detail()).contains(words);
  }

  @Test
  void normalisesAQuaternionOfAnyLength() {
    for (double length : new double[] {1e-6, 3, 1e200}) {
      assertThat(((ReceivedPose) admission.admit(turned(length))).qz()).isCloseTo(1, within(1e-15));
    }
  }

  private static ReceivedPose turned(double qz) {
    return new ReceivedPose(
        0, "r", 0, 0, 0, 0, 0, qz, 0, "", "", "", RecordSource.inFile("test", 1));
  }
}
