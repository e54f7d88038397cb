package io.nearmiss.geometry;

import java.util.SplittableRandom;

/**
 * Holds any number of hard pairs against the laws. Arguments: how many, and the first seed. Each
 * seed makes two shapes and poses them many times. Every answer must prove itself, and each seed's
 * first pose must obey every other law too.
 */
final class PairSoak {
  private static final int POSES_PER_SEED = 10;
  private static final int PAIRS_PER_REPORT = 1_000_000;

  private final Workspace workspace = new Workspace();
  private long pairs;
  private long overlapping;
  private long touching;
  private long failedSeeds;

  private PairSoak() {}

  public static void main(String[] arguments) {
    long count = Long.parseLong(arguments[0]);
    PairSoak soak = new PairSoak();
    for (long seed = arguments.length > 1 ? Long.parseLong(arguments[1]) : 0;
        soak.pairs < count;
        seed++) {
      try {
        soak.run(seed, count);
      } catch (AssertionError | RuntimeException e) {
        soak.failedSeeds++;
        System.out.println("seed " + seed + ": " + e);
      }
    }
    System.exit(soak.failedSeeds == 0 ? 0 : 1);
  }

  /** Throws what the first pair of a seed to break a law throws. */
  static void check(long seed) {
    new PairSoak().run(seed, Long.MAX_VALUE);
  }

  /** The laws for a seed's first pair. */
  static PairLaws laws(long seed, Workspace workspace) {
    SplittableRandom random = new SplittableRandom(seed);
    return new PairLaws(firstPair(random, workspace), random, workspace);
  }

  private static PosedPair firstPair(SplittableRandom random, Workspace workspace) {
    Specimen a = Specimen.random(random);
    Specimen b = random.nextInt(8) == 0 ? a : Specimen.random(random);
    return PosedPair.random(a, b, random, workspace);
  }

  private void run(long seed, long lastPair) {
    SplittableRandom random = new SplittableRandom(seed);
    PosedPair first = firstPair(random, workspace);
    counted(new PairLaws(first, random, workspace), lastPair).all();
    for (int pose = 1; pose < POSES_PER_SEED && pairs < lastPair; pose++) {
      PosedPair pair = PosedPair.random(first.a(), first.b(), random, workspace);
      counted(new PairLaws(pair, random, workspace), lastPair).proof();
    }
  }

  private PairLaws counted(PairLaws laws, long lastPair) {
    touching += Math.abs(laws.distance()) <= 1e-9 ? 1 : 0;
    overlapping += laws.distance() < -1e-9 ? 1 : 0;
    if (++pairs % PAIRS_PER_REPORT == 0 || pairs == lastPair) {
      System.out.printf(
          "%,d pairs: %,d overlapping, %,d touching; %,d seeds failed%n",
          pairs, overlapping, touching, failedSeeds);
    }
    return laws;
  }
}
