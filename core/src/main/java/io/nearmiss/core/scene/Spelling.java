package io.nearmiss.core.scene;

import static io.nearmiss.core.scene.Complaints.quote;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;

/** Finds what a mistyped name was meant to be. */
final class Spelling {
  private static final int LISTED = 12;

  private Spelling() {}

  /** The end of a refusal: the nearest valid name, and all of them if they are few. */
  static String advice(String written, Collection<String> valid) {
    if (valid.isEmpty()) {
      return "the scene has none";
    }
    String nearest = nearest(written, valid);
    String advice =
        isTypoOf(written, nearest)
            ? "did you mean " + quote(nearest) + "?"
            : "the nearest is " + quote(nearest);
    return valid.size() > LISTED ? advice : advice + " (valid: " + String.join(", ", valid) + ")";
  }

  static String nearest(String written, Collection<String> valid) {
    return valid.stream()
        .min(Comparator.comparingInt(name -> distance(written, name)))
        .orElseThrow();
  }

  static boolean isTypoOf(String written, String name) {
    return distance(written, name) <= (name.length() < 6 ? 1 : 2);
  }

  /** Edits between two names, whatever their case; swapping two neighbours counts as one. */
  private static int distance(String first, String second) {
    String a =
        first
            .substring(0, Math.min(first.length(), SceneLimits.NAME_LENGTH))
            .toLowerCase(Locale.ROOT);
    String b = second.toLowerCase(Locale.ROOT);
    int[][] edits = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          edits[i][j] = i + j;
          continue;
        }
        int replaced = edits[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        edits[i][j] = Math.min(replaced, Math.min(edits[i - 1][j], edits[i][j - 1]) + 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
        }
      }
    }
    return edits[a.length()][b.length()];
  }
}
