package io.nearmiss.formats.decode;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.regex.Pattern;

/**
 * Caches the strings of ids, so that reading a row allocates none. They lie in flat arrays in the
 * order in which they first came, which is about the order in which a fleet sends them again.
 */
final class Ids {
  private static final int FIRST_SLOTS = 64;
  private static final int MOST_SLOTS = 1 << 17;
  private static final Pattern DECIMAL =
      Pattern.compile("[-+]?\\d{1,30}\\.\\d{1,30}(?:[eE][-+]?\\d{1,2})?");

  private static final Pattern GUARDED_FORMULA = Pattern.compile("'+[-=+@]");

  private static final int LONGEST = 256;

  /** Each id's number. They count from 1, and 0 is a free slot. */
  private int[] slots = new int[FIRST_SLOTS];

  /** The ids as they were written, end to end. */
  private char[] written = new char[LONGEST];

  private int[] ends = new int[FIRST_SLOTS / 2 + 1];
  private String[] ids = new String[ends.length];
  private byte[] marks = new byte[ends.length];
  private int count;
  private int last;

  String of(char[] chars, int from, int to) {
    int hash = 0;
    for (int i = from; i < to; i++) {
      hash = (hash + chars[i]) * 0x9E3779B1;
    }
    int mask = slots.length - 1;
    int slot = (hash >>> 15) & mask;
    for (last = slots[slot]; last != 0; last = slots[slot]) {
      if (Arrays.equals(written, ends[last - 1], ends[last], chars, from, to)) {
        return ids[last];
      }
      slot = (slot + 1) & mask;
    }
    String id = normalised(new String(chars, from, to - from));
    if (count == slots.length / 2) {
      forgetAll();
    } else if (to - from <= LONGEST) {
      remember(slot, id, chars, from, to - from);
    }
    return id;
  }

  /**
   * Sets some of eight bits on the id that was read last. Returns false if all are known to be set.
   */
  boolean markLast(int bits) {
    boolean news = last == 0 || (marks[last] & bits) != bits;
    marks[last] |= (byte) bits;
    return news;
  }

  private void remember(int slot, String id, char[] chars, int from, int length) {
    int start = ends[count];
    if (start + length > written.length) {
      written = Arrays.copyOf(written, 2 * written.length);
    }
    System.arraycopy(chars, from, written, start, length);
    last = ++count;
    slots[slot] = last;
    ends[last] = start + length;
    ids[last] = id;
  }

  // A full table is replaced by an empty, larger one. Its size is capped to bound the memory used.
  private void forgetAll() {
    slots = new int[Math.min(MOST_SLOTS, slots.length * 8)];
    ends = new int[slots.length / 2 + 1];
    ids = new String[ends.length];
    marks = new byte[ends.length];
    count = 0;
  }

  /**
   * Numeric tools write the id 7 as {@code 7.0} or {@code 7.0000000e+00}, and CSV for spreadsheets
   * has an apostrophe before text that would run as a formula.
   */
  private static String normalised(String written) {
    if (GUARDED_FORMULA.matcher(written).lookingAt()) {
      return written.substring(1);
    }
    if (!DECIMAL.matcher(written).matches()) {
      return written;
    }
    BigDecimal number = new BigDecimal(written).stripTrailingZeros();
    return number.scale() <= 0 ? number.toPlainString() : written;
  }
}
