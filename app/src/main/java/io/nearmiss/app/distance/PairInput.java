package io.nearmiss.app.distance;

import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;

/**
 * Limits the size of one pair, and flushes the answers before each read, so that a program which
 * waits for an answer before it sends the next pair gets one.
 */
final class PairInput extends FilterInputStream {
  /** The answers can no longer be written. */
  static final class NobodyListens extends IOException {
    private static final long serialVersionUID = 1;
  }

  private static final int MOST_MEBIBYTES = 16;

  private final PrintWriter answers;
  private long bytesOfPair;

  PairInput(InputStream in, PrintWriter answers) {
    super(in);
    this.answers = answers;
  }

  void startPair() {
    bytesOfPair = 0;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    // This flushes too.
    if (answers.checkError()) {
      throw new NobodyListens();
    }
    int count = in.read(buffer, offset, length);
    bytesOfPair += Math.max(count, 0);
    if (bytesOfPair > MOST_MEBIBYTES << 20) {
      throw new StreamConstraintsException(
          "a pair is over the limit of " + MOST_MEBIBYTES + " MiB");
    }
    return count;
  }
}
