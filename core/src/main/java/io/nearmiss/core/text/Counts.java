package io.nearmiss.core.text;

import java.util.Locale;

/** Counts as people read them: "1 body", "2,700 poses". */
public final class Counts {
  private Counts() {}

  public static String count(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }

  public static String count(long count, String one, String many) {
    return count(count) + " " + (count == 1 ? one : many);
  }
}
