package io.nearmiss.app.write;

/** Makes users' text safe to print: it can neither drive a terminal nor forge a line. */
public final class Printable {
  private Printable() {}

  /** The text, with control and direction characters written as escapes. */
  public static String of(String text) {
    StringBuilder safe = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (isHarmful(c)) {
        safe.append("\\u%04x".formatted((int) c));
      } else {
        safe.append(c);
      }
    }
    return safe.toString();
  }

  private static boolean isHarmful(char c) {
    boolean separatesOrReorders = (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
    return Character.isISOControl(c) || separatesOrReorders;
  }
}
