package io.nearmiss.core.encounter;

import io.nearmiss.core.detect.Span;

/**
 * Encounter ids: the start time and a hash of the pair, twelve base-32 digits each. They sort by
 * start, so an encounter that ends as the pair's next begins is listed first.
 */
final class EncounterIds {
  private static final String DIGITS = "0123456789abcdefghjkmnpqrstvwxyz";

  /** Makes every allowed time positive. */
  private static final long TIME_OFFSET = 1L << 59;

  private EncounterIds() {}

  /** The id of the encounter that starts at a time, as the given one in order within its span. */
  static String of(Span span, long started, int placeInSpan) {
    // FNV-1a, which is fixed for good, unlike the JDK's hashes of records.
    long hash = 0xcbf29ce484222325L;
    String identity = span.pair() + '\n' + span.site() + '\n' + placeInSpan;
    for (int i = 0; i < identity.length(); i++) {
      hash = (hash ^ identity.charAt(i)) * 0x100000001b3L;
    }
    return digits(started + TIME_OFFSET) + '-' + digits(hash ^ (hash >>> 60));
  }

  private static String digits(long value) {
    char[] digits = new char[12];
    for (int i = 0; i < digits.length; i++) {
      digits[i] = DIGITS.charAt((int) (value >>> (5 * (digits.length - 1 - i))) & 31);
    }
    return new String(digits);
  }
}
