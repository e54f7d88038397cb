package io.nearmiss.formats.read.bag;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import io.nearmiss.core.text.UnusableInputException;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Bags that are cut short or corrupt give poses or a clear error, in little time and memory. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class McapDamageTest {
  private static final int ROUNDS = Integer.getInteger("nearmiss.fuzz.rounds", 400);
  private static final long MOST_BYTES_ALLOCATED = 16 << 20;

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"unchunked", "plain", "zstd", "lz4"})
  void aCutBagGivesAllThatCameBeforeTheCut(String layout) throws IOException {
    Bag bag = new Bag();
    for (int i = 1; i <= 9; i++) {
      bag.pose("/a/pose", i, "map", i, 0);
      if (i % 3 == 0) {
        bag.nextChunk();
      }
    }
    byte[] whole = bag.toBytes(layout);
    List<String> all = read(whole).lines();
    assertThat(all).hasSize(9).endsWith("9.0 a map 9.000 0.000");
    assertThat(read(whole).said()).doesNotContain("cut short");

    int found = 0;
    int steps = 0;
    for (int length = whole.length / 2; length < whole.length - 50; length += 7) {
      Outcome cut = read(Arrays.copyOf(whole, length));
      assertThat(cut.said()).contains("warning: the file is cut short");
      assertThat(cut.lines()).hasSizeGreaterThanOrEqualTo(found);
      steps += cut.lines().size() > found ? 1 : 0;
      found = cut.lines().size();
      assertThat(cut.lines()).isEqualTo(all.subList(0, found));
    }
    assertThat(found).isEqualTo(9);
    assertThat(steps).isGreaterThanOrEqualTo(layout.equals("zstd") || layout.equals("lz4") ? 2 : 5);
  }

  @Test
  void zerosLeftByAPowerFailureCountAsACut() throws IOException {
    byte[] bytes = new Bag().pose("/a/pose", 1, "map", 1, 0).toBytes("zstd");
    Arrays.fill(bytes, bytes.length - 50, bytes.length, (byte) 0);

    assertThat(read(bytes).lines()).containsExactly("1.0 a map 1.000 0.000");
    assertThat(read(bytes).said()).contains("cut short");
  }

  @Test
  void aWrongBitInAChunkIsRefusedWithItsPlace() throws IOException {
    byte[] bytes = new Bag().pose("/a/pose", 1, "map", 1, 0).toBytes("plain");
    bytes[bytes.length - 130] ^= 1;

    assertThatThrownBy(() -> read(bytes))
        .isInstanceOf(UnusableInputException.class)
        .hasMessageStartingWith("a.mcap cannot be read from byte 33: a chunk fails its checksum");
  }

  @ParameterizedTest
  @ValueSource(strings = {"unchunked", "plain", "zstd", "lz4"})
  void survivesRandomDamage(String layout) throws IOException {
    byte[] whole =
        new Bag()
            .tf("/a/tf_static", 0, "map", "odom", 1, 2, 3)
            .tf("/a/tf", 1, "odom", "base_link", 1, 0, 0)
            .nextChunk()
            .tf("/a/tf", 2, "odom", "base_link", 2, 0, 1)
            .odometry("/b/odom", 1, "map", "base_link", 3, 4)
            .pose("/c/pose", 1, "map", 5, 6)
            .toBytes(layout);
    assertThat(read(whole).poses()).hasSize(4);
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    Random random = new Random(layout.hashCode());
    int refused = 0;
    for (int round = 0; round < ROUNDS; round++) {
      long before = threads.getCurrentThreadAllocatedBytes();
      try {
        read(damaged(whole, random));
      } catch (UnusableInputException e) {
        assertThat(e).hasMessageStartingWith("a.mcap").hasMessageNotContaining(": null");
        refused++;
      }
      assertThat(threads.getCurrentThreadAllocatedBytes() - before)
          .isLessThan(MOST_BYTES_ALLOCATED);
    }
    assertThat(refused).isBetween(ROUNDS / 20, ROUNDS - ROUNDS / 20);
  }

  @Test
  void survivesRandomDamageToCdr() {
    CdrWriter cdr = Bag.cdr().sequence(2).header(1, "map").text("odom").pose(1, 2, 3, 4);
    byte[] whole = cdr.header(1, "odom").text("base_link").pose(1, 2, 3, 4).toArray();
    Channel channel = new Channel("/tf", Bag.TF, "cdr");
    Random random = new Random(1);
    int rounds = ROUNDS * 50;
    int refused = 0;
    for (int round = 0; round < rounds; round++) {
      try {
        assertThat(RosMessages.decode(new Message(channel, 1, 0, damaged(whole, random))))
            .hasSizeLessThanOrEqualTo(2);
      } catch (Cdr.MalformedException e) {
        refused++;
      }
    }
    assertThat(refused).isBetween(rounds / 20, rounds - rounds / 20);
  }

  private static byte[] damaged(byte[] whole, Random random) {
    byte[] bytes = whole.clone();
    for (int left = random.nextInt(1, 4); left > 0 && bytes.length > 0; left--) {
      int at = random.nextInt(bytes.length);
      int end = Math.min(bytes.length, at + random.nextInt(1, 9));
      switch (random.nextInt(6)) {
        case 0 -> bytes = Arrays.copyOf(bytes, at);
        case 1 -> Arrays.fill(bytes, at, end, (byte) 0xFF);
        case 2 -> Arrays.fill(bytes, at, end, (byte) 0);
        case 3 -> Arrays.fill(bytes, at, end, (byte) 0x7F);
        case 4 -> bytes[at] = (byte) random.nextInt(16);
        default -> bytes[at] ^= (byte) (1 << random.nextInt(8));
      }
    }
    return bytes;
  }

  private Outcome read(byte[] bag) throws IOException {
    return Outcome.of(folder.resolve("a.mcap"), bag, new BagOptions());
  }
}
