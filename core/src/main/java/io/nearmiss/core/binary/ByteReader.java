package io.nearmiss.core.binary;

import java.io.DataInput;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;

/** A {@link DataInput} over an array, which reads what a {@link ByteWriter} wrote. */
record ByteReader(ByteBuffer buffer) implements DataInput {
  @Override
  public void readFully(byte[] bytes) {
    buffer.get(bytes);
  }

  @Override
  public void readFully(byte[] bytes, int offset, int length) {
    buffer.get(bytes, offset, length);
  }

  @Override
  public int skipBytes(int count) {
    buffer.position(buffer.position() + count);
    return count;
  }

  @Override
  public boolean readBoolean() {
    return buffer.get() != 0;
  }

  @Override
  public byte readByte() {
    return buffer.get();
  }

  @Override
  public int readUnsignedByte() {
    return Byte.toUnsignedInt(buffer.get());
  }

  @Override
  public short readShort() {
    return buffer.getShort();
  }

  @Override
  public int readUnsignedShort() {
    return buffer.getChar();
  }

  @Override
  public char readChar() {
    return buffer.getChar();
  }

  @Override
  public int readInt() {
    return buffer.getInt();
  }

  @Override
  public long readLong() {
    return buffer.getLong();
  }

  @Override
  public float readFloat() {
    return buffer.getFloat();
  }

  @Override
  public double readDouble() {
    return buffer.getDouble();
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
