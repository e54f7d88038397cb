package io.nearmiss.formats.decode;

/** One value cannot be read. A file may hold millions of these, so there is no stack trace. */
final class BadValue extends RuntimeException {
  private static final long serialVersionUID = 1;
  private static final int LONGEST_QUOTE = 60;

  /** The message is the quoted value followed by {@code fault}, such as "is not a number". */
  BadValue(String value, String fault) {
    this(quote(value) + " " + fault);
  }

  BadValue(String fault) {
    super(fault, null, false, false);
  }

  static String quote(String value) {
    return "'"
        + (value.length() > LONGEST_QUOTE ? value.substring(0, LONGEST_QUOTE) + "..." : value)
        + "'";
  }
}
