package io.nearmiss.formats.read.bag;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.Zstd;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.formats.read.Inputs;
import io.nearmiss.formats.read.Inputs.Result;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The same recording must read alike however the recorder stored it. */
class BagStorageTest {
  private static final List<String> PLACES =
      List.of("1000000 shift 8.000 1.000", "2000000 shift 9.000 2.000");

  @TempDir Path root;
  @TempDir Path scratch;

  // Each pose needs the static transform of the first part, and a transform of each.
  private static Bag firstHalf(Bag bag) {
    return bag.tf("/tf_static", 0, "earth", "map", 7, 0, 0)
        .tf("/tf", 0, "map", "odom", 0, 0, 0)
        .tf("/tf", 1, "odom", "base_link", 1, 0, 0);
  }

  private static Bag secondHalf(Bag bag) {
    return bag.tf("/tf", 2, "odom", "base_link", 2, 0, 0).tf("/tf", 3, "map", "odom", 0, 3, 0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"DELETE", "WAL"})
  void readsSqliteAndWritesNothingBesideIt(String journal) throws Exception {
    Path file = root.resolve("shift?#1 50%").resolve("shift.db3");
    Inputs inputs =
        new Inputs(root)
            .with("shift?#1 50%/shift.db3", sqlite(secondHalf(firstHalf(new Bag())), journal));

    assertThat(inputs.read().places()).isEqualTo(PLACES);
    assertThat(file.getParent().toFile().list()).containsExactly("shift.db3");
  }

  @Test
  void readsTheLogThatAKilledRecorderLeaves() throws Exception {
    Path live = scratch.resolve("live.db3");
    Inputs inputs = new Inputs(root);
    try (Connection unused =
        secondHalf(firstHalf(new Bag())).toSqlite(live, "WAL", plain -> plain)) {
      inputs
          .with("shift.db3", Files.readAllBytes(live))
          .with("shift.db3-wal", Files.readAllBytes(Path.of(live + "-wal")));
    }

    Result result = inputs.read();
    assertThat(result.places()).isEqualTo(PLACES);
    assertThat(result.notes()).doesNotContain("not read");
    assertThat(root.toFile().list()).hasSize(2);
  }

  @Test
  void readsMessagesThatWereCompressedOneByOne() throws Exception {
    secondHalf(firstHalf(new Bag()))
        .toSqlite(root.resolve("shift.db3"), "DELETE", Zstd::compress)
        .close();

    assertThat(new Inputs(root).read().places()).isEqualTo(PLACES);
  }

  @ParameterizedTest
  @CsvSource({
    "shift/shift_0.mcap, shift/shift_1.mcap",
    "shift/shift_2.db3.zstd, shift/shift_10.db3.zstd",
    "copy/0_shift_2025_03_01-14_30_00.mcap.zstd, copy/1_shift_2025_03_01-14_31_00.mcap"
  })
  void readsThePartsOfASplitBagAsOneRecording(String first, String second) throws Exception {
    Result result =
        new Inputs(root)
            .with(first, stored(firstHalf(new Bag()), first))
            .with(second, stored(secondHalf(new Bag()), second))
            .read();

    assertThat(result.places()).isEqualTo(PLACES);
    assertThat(result.notes()).contains(first + ": the first of 2 files").doesNotContain("warning");
  }

  @Test
  void keepsApartNumberedBagsThatNoRecorderNamed() throws Exception {
    Result result =
        new Inputs(root)
            .with("amr_0.mcap", new Bag().pose("/pose", 1, "map", 0, 0).toBytes("zstd"))
            .with("amr_1.mcap", new Bag().pose("/pose", 1, "map", 5, 0).toBytes("zstd"))
            .read();

    assertThat(result.poses()).map(ReceivedPose::body).containsExactly("amr_0", "amr_1");
  }

  @Test
  void readsACutSqliteFileUpToTheCutAndSaysSo() throws Exception {
    Bag bag = new Bag();
    for (int t = 1; t <= 500; t++) {
      bag.pose("/a/pose", t, "map", t, 0);
    }
    byte[] whole = sqlite(bag, "DELETE");
    byte[] cut = Arrays.copyOf(whole, whole.length / 2 + 100);

    Result result = new Inputs(root).with("a.db3", cut).read();
    assertThat(result.poses())
        .hasSizeBetween(100, 300)
        .allMatch(pose -> pose.x() * 1e6 == pose.time());
    assertThat(result.notes()).contains("cut short");

    Inputs zeroed = new Inputs(root).with("a.db3", Arrays.copyOf(cut, whole.length));
    assertThatThrownBy(zeroed::read)
        .isInstanceOf(UnusableInputException.class)
        .hasMessageContaining("a.db3: ");
  }

  @Test
  void refusesOtherDatabases() throws Exception {
    try (Connection other = DriverManager.getConnection("jdbc:sqlite:" + root.resolve("a.db3"))) {
      other.createStatement().execute("CREATE TABLE poses(x, y)");
    }

    assertThatThrownBy(new Inputs(root)::read)
        .isInstanceOf(UnusableInputException.class)
        .hasMessageContaining("cannot be read as a ROS 2 bag");
  }

  @Test
  void readsACutZstdTableUpToTheCut() throws IOException {
    String rows =
        IntStream.range(0, 30_000)
            .mapToObj(i -> i + ",a,1," + (1_000_000 + i * 7919))
            .collect(Collectors.joining("\n", "t,id,x,y\n", "\n"));
    byte[] whole = Zstd.compress(rows.getBytes(StandardCharsets.UTF_8));

    Result result =
        new Inputs(root).with("p.csv.zst", Arrays.copyOf(whole, whole.length - 50)).read();
    assertThat(result.poses()).hasSizeBetween(10_000, 29_999).allMatch(pose -> pose.y() >= 1e6);
    assertThat(result.notes()).contains("cut short");
  }

  private byte[] stored(Bag bag, String name) throws Exception {
    byte[] plain = name.contains(".db3") ? sqlite(bag, "DELETE") : bag.toBytes("plain");
    return name.endsWith(".zstd") ? Zstd.compress(plain) : plain;
  }

  private byte[] sqlite(Bag bag, String journal) throws Exception {
    Path file = Files.createTempFile(scratch, "bag", ".db3");
    bag.toSqlite(file, journal, plain -> plain).close();
    return Files.readAllBytes(file);
  }
}
