package io.nearmiss.formats.decode;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Caches the strings of ids, so that reading a row allocates none. */
final class Ids {
  private static final int FIRST_SLOTS = 64;
  private static final int MOST_SLOTS = 1 << 17;
  private static final Pattern DECIMAL =
      Pattern.compile("[-+]?\\d{1,30}\\.\\d{1,30}(?:[eE][-+]?\\d{1,2})?");

  private static final Pattern GUARDED_FORMULA = Pattern.compile("'+[-=+@]");

  @SuppressWarnings("ArrayRecordComponent") // Entries are never compared.
  private record Entry(char[] written, String id) {}

  private @Nullable Entry[] slots = new Entry[FIRST_SLOTS];
  private int count;

  String of(char[] chars, int from, int to) {
    int hash = 0;
    for (int i = from; i < to; i++) {
      hash = (hash + chars[i]) * 0x9E3779B1;
    }
    int mask = slots.length - 1;
    int slot = (hash >>> 15) & mask;
    for (Entry entry = slots[slot]; entry != null; entry = slots[slot]) {
      if (Arrays.equals(entry.written, 0, entry.written.length, chars, from, to)) {
        return entry.id;
      }
      slot = (slot + 1) & mask;
    }
    String id = normalised(new String(chars, from, to - from));
    if (to - from <= 256) {
      remember(slot, new Entry(Arrays.copyOfRange(chars, from, to), id));
    }
    return id;
  }

  // A full table is replaced by an empty, larger one. Its size is capped to bound the memory used.
  private void remember(int slot, Entry entry) {
    slots[slot] = entry;
    if (++count > slots.length / 2) {
      slots = new Entry[Math.min(MOST_SLOTS, slots.length * 8)];
      count = 0;
    }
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
