package io.nearmiss.geometry;

import java.util.SplittableRandom;

/** Holds any number of hard pairs against every law. Arguments: how many, and the first seed. */
final class PairSoak {
  private static final int MOST_SHOWN = 20;

  private PairSoak() {}

  public static void main(String[] arguments) {
    long count = Long.parseLong(arguments[0]);
    long firstSeed = arguments.length > 1 ? Long.parseLong(arguments[1]) : 0;
    Workspace workspace = new Workspace();
    long overlapping = 0;
    long touching = 0;
    long failed = 0;
    for (long seed = firstSeed; seed < firstSeed + count; seed++) {
      try {
        PairLaws laws = laws(seed, workspace);
        touching += Math.abs(laws.distance()) <= 1e-9 ? 1 : 0;
        overlapping += laws.distance() < -1e-9 ? 1 : 0;
        laws.all();
      } catch (AssertionError | RuntimeException e) {
        if (++failed <= Integer.getInteger("shown", MOST_SHOWN)) {
          System.out.println("seed " + seed + ": " + e);
        }
      }
    }
    System.out.printf(
        "%,d pairs: %,d overlapping, %,d touching, %,d failed%n",
        count, overlapping, touching, failed);
    System.exit(failed == 0 ? 0 : 1);
  }

  static PairLaws laws(long seed, Workspace workspace) {
    SplittableRandom random = new SplittableRandom(seed);
    Specimen a = Specimen.random(random);
    Specimen b = random.nextInt(8) == 0 ? a : Specimen.random(random);
    return new PairLaws(PosedPair.random(a, b, random, workspace), random, workspace);
  }
}
