package io.nearmiss.formats.decode;

import com.fasterxml.jackson.core.io.NumberInput;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * The values of one table row or JSON object, as text in a buffer that is used again for the next.
 * Values are trimmed, and those past the last are empty.
 */
public final class Row {
  private char[] copies = new char[256];
  private char[] respelled = new char[32];

  /** Value i lies in chars, from starts[i] up to ends[i]. */
  private char[] chars = copies;

  private int[] starts = new int[32];
  private int[] ends = new int[32];
  private int size;
  private int copied;

  /** Starts a row whose values are copied in with {@link #add}. */
  public void clear() {
    view(copies);
    copied = 0;
  }

  /** Starts a row whose values stay in the caller's line, and are picked with {@link #mark}. */
  public void view(char[] line) {
    chars = line;
    size = 0;
  }

  public void add(String value) {
    add(value.toCharArray(), 0, value.length());
  }

  void add(char[] source, int offset, int length) {
    if (copied + length > copies.length) {
      copies = Arrays.copyOf(copies, 2 * (copied + length));
      chars = copies;
    }
    System.arraycopy(source, offset, copies, copied, length);
    mark(copied, copied + length);
    copied += length;
  }

  public void mark(int from, int to) {
    int first = from;
    int last = to;
    while (first < last && isSpace(chars[first])) {
      first++;
    }
    while (last > first && isSpace(chars[last - 1])) {
      last--;
    }
    if (size == starts.length) {
      starts = Arrays.copyOf(starts, 2 * size);
      ends = Arrays.copyOf(ends, 2 * size);
    }
    starts[size] = first;
    ends[size++] = last;
  }

  public int size() {
    return size;
  }

  /** The number of values, not counting empty ones at the end. */
  public int filledSize() {
    int filled = size;
    while (filled > 0 && isEmpty(filled - 1)) {
      filled--;
    }
    return filled;
  }

  public List<String> texts() {
    List<String> texts = new ArrayList<>(size);
    for (int i = 0; i < size; i++) {
      texts.add(text(i));
    }
    return texts;
  }

  boolean isEmpty(int index) {
    return index >= size || starts[index] == ends[index];
  }

  String text(int index) {
    return isEmpty(index) ? "" : new String(chars, starts[index], ends[index] - starts[index]);
  }

  /** Whether a value that is not empty is this text. */
  boolean holds(int index, String text) {
    int start = starts[index];
    if (ends[index] - start != text.length()) {
      return false;
    }
    for (int i = 0; i < text.length(); i++) {
      if (chars[start + i] != text.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  String id(int index, Ids ids) {
    return isEmpty(index) ? "" : ids.of(chars, starts[index], ends[index]);
  }

  /** Reads a value that is not empty as a time. */
  long time(int index, Times times, DecimalMark mark) {
    return times.read(chars, starts[index], ends[index], mark);
  }

  /** Reads a value that is not empty as a number, which need not be finite. */
  double number(int index, DecimalMark mark) {
    int from = starts[index];
    int length = ends[index] - from;
    char last = chars[from + length - 1];
    // Java's own syntax would also take 1f and 2d.
    if (last >= '0' && last <= '9') {
      try {
        return mark.symbol == '.'
            ? NumberInput.parseDouble(chars, from, length, true)
            : NumberInput.parseDouble(swapMarks(from, length), 0, length, true);
      } catch (NumberFormatException e) {
        return unusualNumber(text(index), mark);
      }
    }
    return unusualNumber(text(index), mark);
  }

  private char[] swapMarks(int from, int length) {
    if (length > respelled.length) {
      respelled = new char[length];
    }
    for (int i = 0; i < length; i++) {
      char c = chars[from + i];
      respelled[i] = c == ',' ? '.' : c == '.' ? ',' : c;
    }
    return respelled;
  }

  private static double unusualNumber(String text, DecimalMark mark) {
    String plain = mark.plain(text);
    if (plain != null) {
      return Double.parseDouble(plain);
    }
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "nan", "-nan" -> Double.NaN;
      case "inf", "+inf", "infinity", "+infinity" -> Double.POSITIVE_INFINITY;
      case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
      default -> throw new BadValue(text, "is not a number");
    };
  }

  private static boolean isSpace(char c) {
    return c < '\u00a0' ? c <= ' ' : c == '\u00a0' || c == '\ufeff' || c == '\u200b';
  }
}
