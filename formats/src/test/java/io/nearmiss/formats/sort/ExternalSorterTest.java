package io.nearmiss.formats.sort;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.apache.avro.io.Decoder;
import org.apache.avro.io.Encoder;
import org.junit.jupiter.api.Test;

class ExternalSorterTest {
  private record Item(int key, int arrival) {}

  private static final Comparator<Item> BY_KEY = Comparator.comparingInt(Item::key);
  private static final Codec<Item> CODEC =
      new Codec<>() {
        @Override
        public void write(Item item, Encoder out) throws IOException {
          out.writeInt(item.key());
          out.writeInt(item.arrival());
        }

        @Override
        public Item read(Decoder in) throws IOException {
          return new Item(in.readInt(), in.readInt());
        }
      };

  @Test
  void reportsAFullDisk() {
    Codec<Item> failing =
        new Codec<>() {
          @Override
          public void write(Item item, Encoder out) throws IOException {
            throw new IOException("No space left on device");
          }

          @Override
          public Item read(Decoder in) throws IOException {
            return CODEC.read(in);
          }
        };
    try (var sorter = new ExternalSorter<>(BY_KEY, failing, 1, 2)) {
      assertThatThrownBy(() -> sorter.add(new Item(0, 0)))
          .hasMessageContaining("No space left")
          .hasMessageContaining("java.io.tmpdir");
    }
  }

  @Test
  void agreesWithAStableSortInMemoryOnEveryPass() {
    Random random = new Random(1);
    for (int round = 0; round < 120; round++) {
      int disorder = 1 + random.nextInt(round % 3 == 0 ? 3 : 200);
      List<Item> expected = new ArrayList<>();
      try (var sorter =
          new ExternalSorter<>(BY_KEY, CODEC, 1 + random.nextInt(20), 2 + round % 5)) {
        for (int pass = 0; pass < 3; pass++) {
          for (int i = pass == 1 ? 0 : random.nextInt(150); i > 0; i--) {
            Item item = new Item(expected.size() / 4 + random.nextInt(disorder), expected.size());
            expected.add(item);
            sorter.add(item);
          }
          expected.sort(BY_KEY);
          List<Item> sorted = new ArrayList<>();
          sorter.sorted().forEachRemaining(sorted::add);
          assertThat(sorted).isEqualTo(expected);
          assertThat(sorter.size()).isEqualTo(expected.size());
        }
      }
    }
  }
}
