package io.nearmiss.formats.read.bag;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;

/**
 * The next so many bytes of a stream, with MCAP's little-endian fields. Nothing is allocated on the
 * word of a length field alone.
 */
final class RecordInput extends InputStream {
  private static final int LONGEST_TEXT = 1024;

  private final InputStream source;
  private final byte[] scratch = new byte[Long.BYTES];
  private long remaining;

  RecordInput(InputStream source, long length) throws IOException {
    if (length < 0) {
      throw new IOException("a length is impossibly large");
    }
    this.source = source;
    this.remaining = length;
  }

  long remaining() {
    return remaining;
  }

  int u8() throws IOException {
    return (int) unsigned(1);
  }

  int u16() throws IOException {
    return (int) unsigned(2);
  }

  long u32() throws IOException {
    return unsigned(4);
  }

  long u64() throws IOException {
    return unsigned(8);
  }

  String text() throws IOException {
    long length = u32();
    if (length > Math.min(LONGEST_TEXT, remaining)) {
      throw new IOException("a name claims to be " + length + " bytes long");
    }
    return new String(readNBytes((int) length), UTF_8);
  }

  /** The part that a u64 length announces. It must be read to its end before this goes on. */
  RecordInput part() throws IOException {
    return new RecordInput(this, u64());
  }

  void skipRest() throws IOException {
    skipNBytes(remaining);
  }

  @Override
  public int read() throws IOException {
    return remaining == 0 ? -1 : u8();
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    Objects.checkFromIndexSize(offset, length, into.length);
    if (length == 0) {
      return 0;
    }
    if (remaining == 0) {
      return -1;
    }
    int count = source.read(into, offset, (int) Math.min(length, remaining));
    if (count < 0) {
      throw new EOFException("a record is shorter than it claims");
    }
    remaining -= count;
    return count;
  }

  @Override
  public long skip(long count) throws IOException {
    long skipped = source.skip(Math.min(count, remaining));
    remaining -= skipped;
    return skipped;
  }

  private long unsigned(int size) throws IOException {
    if (readNBytes(scratch, 0, size) < size) {
      throw new EOFException("a record is too short for its fields");
    }
    long value = 0;
    for (int i = size - 1; i >= 0; i--) {
      value = value << 8 | (scratch[i] & 0xFF);
    }
    return value;
  }
}
