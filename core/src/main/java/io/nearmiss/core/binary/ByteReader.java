package io.nearmiss.core.binary;

import java.io.DataInput;
import java.io.DataInputStream;
import java.io.IOException;

/** A {@link DataInput} over an array, which reads what a {@link ByteWriter} wrote. */
final class ByteReader implements DataInput {
  private byte[] array = {};
  private int position;

  void moveTo(byte[] bytes, int offset) {
    array = bytes;
    position = offset;
  }

  boolean hasMore() {
    return position < array.length;
  }

  /** Passes over some bytes, and returns where they are. */
  private int pass(int bytes) {
    int at = position;
    position += bytes;
    return at;
  }

  @Override
  public void readFully(byte[] bytes) {
    readFully(bytes, 0, bytes.length);
  }

  @Override
  public void readFully(byte[] bytes, int offset, int length) {
    System.arraycopy(array, pass(length), bytes, offset, length);
  }

  @Override
  public int skipBytes(int count) {
    position += count;
    return count;
  }

  @Override
  public boolean readBoolean() {
    return readByte() != 0;
  }

  @Override
  public byte readByte() {
    return array[position++];
  }

  @Override
  public int readUnsignedByte() {
    return Byte.toUnsignedInt(readByte());
  }

  @Override
  public short readShort() {
    return (short) ByteViews.SHORT.get(array, pass(Short.BYTES));
  }

  @Override
  public int readUnsignedShort() {
    return readChar();
  }

  @Override
  public char readChar() {
    return (char) readShort();
  }

  @Override
  public int readInt() {
    return (int) ByteViews.INT.get(array, pass(Integer.BYTES));
  }

  @Override
  public long readLong() {
    return (long) ByteViews.LONG.get(array, pass(Long.BYTES));
  }

  @Override
  public float readFloat() {
    return Float.intBitsToFloat(readInt());
  }

  @Override
  public double readDouble() {
    return Double.longBitsToDouble(readLong());
  }

  @Override
  public String readUTF() throws IOException {
    return DataInputStream.readUTF(this);
  }

  @Override
  public String readLine() {
    throw new UnsupportedOperationException("no stored format has lines");
  }
}
