package io.nearmiss.core.binary;

import java.io.ByteArrayOutputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Arrays;

/**
 * A {@link DataOutput} into a growing array. Every sweep is packed with it, and the JDK's streams
 * would take a lock for each field.
 */
final class ByteWriter implements DataOutput {
  private static final int FIRST_ROOM = 256;

  /** A larger array is not kept for the next use. */
  private static final int MOST_ROOM = 1 << 18;

  private byte[] array = new byte[FIRST_ROOM];
  private int size;

  int size() {
    return size;
  }

  /** Returns what was written, and starts afresh. */
  byte[] take() {
    byte[] written = Arrays.copyOf(array, size);
    size = 0;
    if (array.length > MOST_ROOM) {
      array = new byte[FIRST_ROOM];
    }
    return written;
  }

  /** Makes room for some bytes, perhaps in a new array, and returns where they go. */
  private int claim(int bytes) {
    int at = size;
    size += bytes;
    if (size > array.length) {
      array = Arrays.copyOf(array, Math.max(size, 2 * array.length));
    }
    return at;
  }

  @Override
  public void write(int value) {
    int at = claim(1);
    array[at] = (byte) value;
  }

  @Override
  public void write(byte[] bytes) {
    write(bytes, 0, bytes.length);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    int at = claim(length);
    System.arraycopy(bytes, offset, array, at, length);
  }

  @Override
  public void writeBoolean(boolean value) {
    write(value ? 1 : 0);
  }

  @Override
  public void writeByte(int value) {
    write(value);
  }

  @Override
  public void writeShort(int value) {
    int at = claim(Short.BYTES);
    ByteViews.SHORT.set(array, at, (short) value);
  }

  @Override
  public void writeChar(int value) {
    writeShort(value);
  }

  @Override
  public void writeInt(int value) {
    int at = claim(Integer.BYTES);
    ByteViews.INT.set(array, at, value);
  }

  @Override
  public void writeLong(long value) {
    int at = claim(Long.BYTES);
    ByteViews.LONG.set(array, at, value);
  }

  @Override
  public void writeFloat(float value) {
    writeInt(Float.floatToRawIntBits(value));
  }

  @Override
  public void writeDouble(double value) {
    writeLong(Double.doubleToRawLongBits(value));
  }

  @Override
  public void writeBytes(String text) {
    text.chars().forEach(this::writeByte);
  }

  @Override
  public void writeChars(String text) {
    text.chars().forEach(this::writeChar);
  }

  @Override
  public void writeUTF(String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    new DataOutputStream(bytes).writeUTF(text);
    write(bytes.toByteArray());
  }
}
