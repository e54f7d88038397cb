package io.nearmiss.core.space;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Each index against a scan of everything. */
class SpaceTest {
  private final Random random = new Random(7);

  @Test
  void footprintsFindEachNeighbourOnceAsTheyGrowIntoACrowd() {
    StripIndex footprints = new StripIndex(0);
    List<Bounds> all = new ArrayList<>();
    int hits = 0;
    for (int i = 0; i < 2500; i++) {
      if (i == 1500) {
        if (random.nextBoolean()) {
          footprints.clear();
        } else {
          footprints = footprints.successor(300);
        }
        all.clear();
      }
      Bounds query = box();
      List<Integer> found = new ArrayList<>();
      footprints.anyMeeting(query, index -> !found.add(index));
      assertThat(found.stream().sorted().toList()).isEqualTo(scan(all, query));
      hits += found.size();
      footprints.add(query);
      all.add(query);
    }
    assertThat(hits).isGreaterThan(2500);
  }

  @Test
  void theFixedIndexKeepsSitesApartAndSharesTheSiteless() {
    List<Bounds> all = IntStream.range(0, 900).mapToObj(i -> box()).toList();
    String[] sites = {null, "ground", "upstairs"};
    FixedIndex<Integer> index =
        new FixedIndex<>(
            IntStream.range(0, all.size()).boxed().toList(),
            i -> new FixedIndex.Place(sites[i % 3], all.get(i)));
    for (int i = 0; i < 500; i++) {
      Bounds query = box();
      List<Integer> found = new ArrayList<>();
      index.forEachMeeting("ground", query, found::add);
      assertThat(found.stream().sorted().toList())
          .isEqualTo(scan(all, query).stream().filter(each -> each % 3 != 2).toList());
    }
  }

  @Test
  void theOwnerIsACellThatBothReachExactlyOnce() {
    int pairs = 0;
    while (pairs < 60) {
      Grid grid = new Grid(0.1 + 5 * Math.pow(random.nextDouble(), 2));
      Bounds one = box();
      Bounds other = box();
      if (one.meets(other)) {
        pairs++;
        long owner = grid.owner("site", one, other);
        for (Bounds bounds : List.of(one, other)) {
          List<Long> cells = new ArrayList<>();
          grid.forEachCell("site", bounds, cells::add);
          assertThat(cells.stream().filter(cell -> cell == owner)).hasSize(1);
        }
      }
    }
  }

  @Test
  void coarseBoundsHoldTheExactOnes() {
    for (int i = 0; i < 10_000; i++) {
      double x = random.nextGaussian() * Math.pow(10, random.nextInt(12) - 3);
      Bounds coarse = Bounds.ofPoint(x, x, x).coarse();
      assertThat(x).isBetween(coarse.minX(), coarse.maxX());
      assertThat(coarse.maxX() - coarse.minX()).isLessThan(1e-6 * Math.abs(x));
    }
  }

  @Test
  void noBoundsReachMoreCellsThanTheGridHas() {
    Bounds vast = Bounds.ofPoint(0, 0, 0).padded(1e300, 0);

    assertThat(new Grid(1).forEachCell("", vast, cell -> {})).isEqualTo(256 * 256);
  }

  private Bounds box() {
    double half = random.nextInt(100) == 0 ? 30 : random.nextDouble();
    return Bounds.ofPoint(80 * random.nextDouble() - 40, 80 * random.nextDouble() - 40, 0)
        .padded(half, 1)
        .coarse();
  }

  private static List<Integer> scan(List<Bounds> all, Bounds query) {
    return IntStream.range(0, all.size()).filter(i -> all.get(i).meets(query)).boxed().toList();
  }
}
