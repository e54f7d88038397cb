package io.nearmiss.core.text;

/** The order of ids: by code point, which {@link String#compareTo} is not beyond U+FFFF. */
public final class CodePoints {
  private CodePoints() {}

  public static int compare(String one, String other) {
    int shared = Math.min(one.length(), other.length());
    for (int i = 0; i < shared; i++) {
      if (one.charAt(i) != other.charAt(i)) {
        return Integer.compare(one.codePointAt(i), other.codePointAt(i));
      }
    }
    return Integer.compare(one.length(), other.length());
  }
}
