package io.nearmiss.formats.read;

import java.io.IOException;
import java.io.Reader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;

/**
 * A cursor over lines that end in LF, CRLF or CR. It makes no string of them, and can look ahead.
 */
final class Lines {
  static final int LONGEST = 1 << 20;

  private static final int MOST_PEEKED_CHARS = 1 << 21;

  /** A line that was looked at. One that is too long has no text. */
  record Line(long number, String text, boolean tooLong) {}

  private final Reader in;
  private final Deque<Line> peeked = new ArrayDeque<>();
  private char[] buffer = new char[1 << 16];
  private int next;
  private int filled;
  private boolean afterCarriageReturn;
  private long linesRead;
  private long unfinishedLine = -1;

  /** The current line lies in chars, from start up to end, until the next call. */
  char[] chars = buffer;

  int start;
  int end;
  long number;
  boolean tooLong;

  Lines(Reader in) {
    this.in = in;
  }

  boolean advance() throws IOException {
    Line line = peeked.poll();
    if (line == null) {
      return readLine();
    }
    moveTo(line);
    return true;
  }

  /** Whether the text ends within the current line. */
  boolean isUnfinished() {
    return number == unfinishedLine;
  }

  Line current() {
    return new Line(number, new String(chars, start, end - start), tooLong);
  }

  /** Up to so many of the lines after the current one, which {@link #advance} will still give. */
  List<Line> peek(int count) throws IOException {
    Line current = current();
    long size = 0;
    while (peeked.size() < count && size < MOST_PEEKED_CHARS && readLine()) {
      peeked.add(current());
      size += tooLong ? LONGEST : end - start;
    }
    moveTo(current);
    return new ArrayList<>(peeked).subList(0, Math.min(count, peeked.size()));
  }

  private void moveTo(Line line) {
    chars = line.text.toCharArray();
    start = 0;
    end = chars.length;
    number = line.number;
    tooLong = line.tooLong;
  }

  private boolean readLine() throws IOException {
    if (afterCarriageReturn && (next < filled || fill()) && buffer[next] == '\n') {
      next++;
    }
    tooLong = false;
    int at = lineEnd(next);
    while (at == filled) {
      if (at - next > LONGEST) {
        tooLong = true;
        next = at;
      }
      int scanned = at - next;
      boolean more = fill();
      at = lineEnd(scanned);
      if (!more && scanned == 0 && !tooLong) {
        return false;
      }
      if (!more) {
        unfinishedLine = linesRead + 1;
        break;
      }
    }
    tooLong |= at - next > LONGEST;
    chars = buffer;
    start = tooLong ? at : next < at && buffer[next] == '\ufeff' ? next + 1 : next;
    end = at;
    number = ++linesRead;
    afterCarriageReturn = at < filled && buffer[at] == '\r';
    next = Math.min(at + 1, filled);
    return true;
  }

  private int lineEnd(int from) {
    char[] text = buffer;
    int at = from;
    while (at < filled && (text[at] > '\r' || (text[at] != '\n' && text[at] != '\r'))) {
      at++;
    }
    return at;
  }

  /** Moves what is unread to the front, and reads more behind it. */
  private boolean fill() throws IOException {
    System.arraycopy(buffer, next, buffer, 0, filled - next);
    filled -= next;
    next = 0;
    if (filled == buffer.length) {
      buffer = Arrays.copyOf(buffer, 2 * filled);
    }
    int count = in.read(buffer, filled, buffer.length - filled);
    filled += Math.max(count, 0);
    return count > 0;
  }
}
