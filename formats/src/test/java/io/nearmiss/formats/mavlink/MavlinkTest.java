package io.nearmiss.formats.mavlink;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.pose.Unusable;
import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.geometry.Vector3;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class MavlinkTest {
  private static final long START = 1_750_000_000_000_000L;
  private static final int NO_HEADING = 65_535;

  private final ByteArrayOutputStream log = new ByteArrayOutputStream();
  private final MavlinkOptions options = new MavlinkOptions();
  private final List<String> warnings = new ArrayList<>();

  @Test
  void theTestsChecksumHasTheCataloguesCheckValue() {
    assertThat(checksum("123456789".getBytes(UTF_8))).isEqualTo(0x6F91);
  }

  @Test
  void readsBothVersionsTruncatedAndSignedForManyVehicles() throws IOException {
    byte[] north = position(1_000, 47, 8, 500.25, 0);
    log(0, frame(1, 1, 1, 33, north));
    log(1, frame(2, 10, 1, 33, north));
    log(2, signed(frame(3, 200, 1, 33, position(1_000, -35.5, 149.25, -3, 0))));
    log(3, frame(2, 255, 1, 33, north));

    assertThat(frame(2, 10, 1, 33, north).length).isLessThan(north.length + 12);
    assertThat(poses())
        .extracting(
            ReceivedPose::body,
            pose -> pose.time() - START,
            ReceivedPose::y,
            ReceivedPose::x,
            ReceivedPose::z)
        .containsExactly(
            tuple("1", 0L, 47.0, 8.0, 500.25),
            tuple("10", 1_000L, 47.0, 8.0, 500.25),
            tuple("200", 2_000L, -35.5, 149.25, -3.0));
  }

  @Test
  void theNoseAndTheRightWingPointWhereTheAircraftsAnglesSay() throws IOException {
    SplittableRandom random = new SplittableRandom(1);
    for (int i = 0; i < 200; i++) {
      double roll = random.nextDouble(-3, 3);
      double pitch = random.nextDouble(-1.5, 1.5);
      double yaw = random.nextDouble(-3, 3);
      log.reset();
      log(
          0,
          i % 2 == 0
              ? frame(2, 1, 1, 30, floats(28, roll, pitch, yaw))
              : frame(2, 1, 1, 31, quaternion(roll, pitch, yaw)));
      log(0, frame(2, 1, 154, 30, floats(28, 1, 1, 1)));
      log(1, frame(2, 1, 1, 33, position(0, 47, 8, 0, NO_HEADING)));

      ReceivedPose pose = poses().get(0);
      // The nose's east, north and up, and then how far the right wing dips.
      assertThat(axis(pose, 1, 0))
          .containsExactly(
              new double[] {
                Math.sin(yaw) * Math.cos(pitch), Math.cos(yaw) * Math.cos(pitch), Math.sin(pitch)
              },
              within(1e-5));
      assertThat(axis(pose, 0, -1)[2]).isCloseTo(-Math.sin(roll) * Math.cos(pitch), within(1e-5));
    }
  }

  @Test
  void aStaleAttitudeLeavesTheVehicleLevelOnItsHeading() throws IOException {
    log(0, frame(2, 1, 1, 30, floats(28, 0.5, 0.5, 0)));
    log(5_000, frame(2, 1, 1, 33, position(5_000, 47, 8, 0, 9_000)));

    assertThat(axis(poses().get(0), 1, 0)).containsExactly(new double[] {1, 0, 0}, within(1e-9));
  }

  @Test
  void givesNoPoseBeforeAFixOrAfterADamagedTime() throws IOException {
    log(0, frame(2, 7, 1, 33, position(0, 0, 0, 0, 0)));
    log(-86_400_000, frame(2, 7, 1, 33, position(100, 47, 8, 0, 0)));
    log(200, frame(2, 7, 1, 33, position(200, 47, 8, 0, 0)));

    assertThat(read(log.toByteArray()))
        .extracting(
            each -> each instanceof Unusable fault ? fault.body() + " " + fault.reason() : "pose")
        .containsExactly("7 NOT_LOCALISED", "7 UNDECODABLE", "pose");
  }

  @Test
  void theBootClockUndoesBurstsAndSurvivesAReboot() throws IOException {
    for (int i = 0; i <= 80; i++) {
      int boot = (i <= 40 ? 600_000 : -9_000) + i * 250;
      boolean prompt = i == 0 || i == 41;
      log(
          prompt ? i * 250L : (i + 3) / 4 * 1_000L,
          frame(1, 1, 1, 33, position(boot, 47, 8, 0, 0)));
    }
    assertThat(poses()).extracting(ReceivedPose::time).isSorted().doesNotHaveDuplicates();
    assertThat(warnings).singleElement().asString().contains("--mavlink-time boot");

    warnings.clear();
    options.clock = MavlinkOptions.Clock.BOOT;
    List<ReceivedPose> poses = poses();
    for (int i = 0; i <= 80; i++) {
      assertThat(poses.get(i).time() - START).isCloseTo(i * 250_000L, within(2_000L));
    }
    assertThat(warnings).isEmpty();
  }

  @Test
  void warnsOfVehiclesThatAreNotWatched() throws IOException {
    for (int i = 0; i < 12; i++) {
      log(i * 1_000L, frame(2, 1, 1, 33, position(i * 1_000, 47, 8, 0, 0)));
      log(i * 1_000 + 500, frame(2, 1, 1, 33, position(90_000 + i * 1_000, 47, 8.1, 0, 0)));
      log(i * 1_000 + 600, frame(2, 3, 1, 0, new byte[] {0, 0, 0, 0, 2, 3, 0, 0, 3}));
      log(i * 1_000 + 700, frame(2, 250, 190, 0, new byte[] {0, 0, 0, 0, 6, 8, 0, 0, 3}));
    }
    poses();

    assertThat(warnings)
        .satisfiesExactly(
            first -> assertThat(first).contains("share MAVLink system id 1,"),
            second -> assertThat(second).contains("system 3 ", "GLOBAL_POSITION_INT"));
  }

  @Test
  void refusesALogWithNoPosition() {
    assertThatThrownBy(() -> read("time,body,x,y".getBytes(UTF_8)))
        .isInstanceOf(UnusableInputException.class)
        .hasMessageContaining("GLOBAL_POSITION_INT");
  }

  @Test
  void damageLosesOnlyTheFramesThatItTouchesHoweverTheStreamIsCut() {
    for (int seed = 0; seed < 300; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      ByteArrayOutputStream stream = new ByteArrayOutputStream();
      List<Integer> whole = new ArrayList<>();
      for (int number = 0; number < 50; number++) {
        byte[] frame = frame(random.nextInt(1, 3), 1, 1, 33, position(number, 47, 8, 9, 9));
        switch (random.nextInt(6)) {
          case 0 -> frame[random.nextInt(frame.length)] ^= (byte) (1 << random.nextInt(8));
          case 1 -> frame = Arrays.copyOf(frame, random.nextInt(frame.length - 2));
          case 2 -> random.nextBytes(frame);
          default -> whole.add(number);
        }
        stream.writeBytes(frame);
      }
      byte[] bytes = stream.toByteArray();
      List<Integer> found = new ArrayList<>();
      Consumer<Frame> out = frame -> found.add(frame.payload().getInt(0));
      FrameScanner scanner = new FrameScanner();
      for (int at = 0; at < bytes.length; ) {
        byte[] piece =
            Arrays.copyOfRange(bytes, at, Math.min(bytes.length, at + random.nextInt(1, 90)));
        scanner.accept(piece, piece.length, out);
        at += piece.length;
      }
      scanner.finish(out);

      assertThat(found).as("seed " + seed).isEqualTo(whole);
    }
  }

  @Test
  void anyPayloadWithAGoodChecksumGivesAFinitePoseOrAReason() throws IOException {
    SplittableRandom random = new SplittableRandom(2);
    int[] ids = {0, 30, 31, 33};
    for (int i = 0; i < 20_000; i++) {
      byte[] payload = new byte[random.nextInt(40)];
      random.nextBytes(payload);
      if (payload.length > 4 && random.nextBoolean()) {
        Arrays.fill(payload, 0, 4, (byte) 0);
      }
      log(i, frame(2, random.nextInt(3), 1, ids[random.nextInt(4)], payload));
    }

    assertThat(poses())
        .hasSizeGreaterThan(1_000)
        .allSatisfy(
            pose ->
                assertThat(Arrays.stream(axis(pose, 1, 0)).map(v -> v * v).sum())
                    .isCloseTo(1, within(1e-6)));
  }

  private List<ReceivedPose> poses() throws IOException {
    return read(log.toByteArray()).stream()
        .filter(ReceivedPose.class::isInstance)
        .map(ReceivedPose.class::cast)
        .toList();
  }

  private List<Reading> read(byte[] bytes) throws IOException {
    List<Reading> readings = new ArrayList<>();
    MavlinkPoses poses =
        new MavlinkPoses(options, (lat, lon, alt) -> new Vector3(lon, lat, alt), warnings::add);
    TelemetryLog.read(new ByteArrayInputStream(bytes), "flight.tlog", poses, readings::add);
    return readings;
  }

  private void log(long millis, byte[] frame) {
    log.writeBytes(ByteBuffer.allocate(8).putLong(START + millis * 1_000).array());
    log.writeBytes(frame);
  }

  /** Where a direction in the body's own level plane points in the site. */
  private static double[] axis(ReceivedPose pose, double forward, double left) {
    double x = pose.qx();
    double y = pose.qy();
    double z = pose.qz();
    double w = pose.qw();
    return new double[] {
      forward * (w * w + x * x - y * y - z * z) + left * 2 * (x * y - w * z),
      forward * 2 * (x * y + w * z) + left * (w * w - x * x + y * y - z * z),
      forward * 2 * (x * z - w * y) + left * 2 * (y * z + w * x)
    };
  }

  private static byte[] position(int boot, double lat, double lon, double alt, int heading) {
    return payload(28)
        .putInt(boot)
        .putInt((int) (lat * 1e7))
        .putInt((int) (lon * 1e7))
        .putInt((int) (alt * 1e3))
        .putChar(26, (char) heading)
        .array();
  }

  private static byte[] quaternion(double roll, double pitch, double yaw) {
    double cr = Math.cos(roll / 2);
    double sr = Math.sin(roll / 2);
    double cp = Math.cos(pitch / 2);
    double sp = Math.sin(pitch / 2);
    double cy = Math.cos(yaw / 2);
    double sy = Math.sin(yaw / 2);
    return floats(
        32,
        cr * cp * cy + sr * sp * sy,
        sr * cp * cy - cr * sp * sy,
        cr * sp * cy + sr * cp * sy,
        cr * cp * sy - sr * sp * cy);
  }

  /** A boot time of zero, and then these. */
  private static byte[] floats(int length, double... values) {
    byte[] bytes = new byte[length];
    ByteBuffer payload = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).putInt(0);
    Arrays.stream(values).forEach(value -> payload.putFloat((float) value));
    return bytes;
  }

  private static ByteBuffer payload(int length) {
    return ByteBuffer.allocate(length).order(ByteOrder.LITTLE_ENDIAN);
  }

  private static byte[] signed(byte[] frame) {
    return Arrays.copyOf(frame, frame.length + 13);
  }

  /** Version 3 stands for version 2 with the flag of a signature. */
  private static byte[] frame(int version, int system, int component, int id, byte[] payload) {
    int length = payload.length;
    while (version > 1 && length > 1 && payload[length - 1] == 0) {
      length--;
    }
    int[] header =
        version == 1
            ? new int[] {length, 0, system, component, id}
            : new int[] {length, version - 2, 0, 0, system, component, id, 0, 0};
    ByteBuffer checked = ByteBuffer.allocate(header.length + length + 1);
    Arrays.stream(header).forEach(value -> checked.put((byte) value));
    checked
        .put(payload, 0, length)
        .put(Map.of(0, 50, 30, 39, 31, 246, 33, 104).get(id).byteValue());
    return payload(checked.capacity() + 2)
        .put((byte) (version == 1 ? 0xFE : 0xFD))
        .put(checked.array(), 0, checked.capacity() - 1)
        .putChar((char) checksum(checked.array()))
        .array();
  }

  /** By nibbles, where the product goes by bits. */
  private static int checksum(byte[] bytes) {
    int crc = 0xFFFF;
    for (byte value : bytes) {
      crc = (crc >> 4) ^ ((crc ^ value) & 15) * 0x1081;
      crc = (crc >> 4) ^ ((crc ^ (value >> 4)) & 15) * 0x1081;
    }
    return crc;
  }
}
