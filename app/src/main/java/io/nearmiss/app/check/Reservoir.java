package io.nearmiss.app.check;

import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * A uniform sample of any number of values, in bounded memory. The same values give the same
 * sample.
 */
final class Reservoir {
  private static final int SIZE = 512;

  private final SplittableRandom random = new SplittableRandom(0);
  private float[] kept = new float[8];
  private long count;

  void add(double value) {
    long place = count < SIZE ? count : random.nextLong(count + 1);
    count++;
    if (place < SIZE) {
      if (place == kept.length) {
        kept = Arrays.copyOf(kept, 2 * kept.length);
      }
      kept[(int) place] = (float) value;
    }
  }

  long count() {
    return count;
  }

  /** The value that a share of the others lie under, or NaN if there are none. */
  double quantile(double share) {
    float[] sorted = Arrays.copyOf(kept, (int) Math.min(count, SIZE));
    Arrays.sort(sorted);
    return sorted.length == 0 ? Double.NaN : sorted[(int) (share * (sorted.length - 1))];
  }
}
