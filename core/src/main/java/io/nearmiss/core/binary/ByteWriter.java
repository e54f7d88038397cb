package io.nearmiss.core.binary;

import java.io.ByteArrayOutputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * A {@link DataOutput} into a growing array. Every sweep is packed with it, and the JDK's streams
 * would take a lock for each field.
 */
final class ByteWriter implements DataOutput {
  private ByteBuffer buffer = ByteBuffer.allocate(256);

  /** Returns what was written, and starts afresh. */
  byte[] take() {
    byte[] written = Arrays.copyOf(buffer.array(), buffer.position());
    buffer.clear();
    return written;
  }

  private ByteBuffer room(int bytes) {
    if (buffer.remaining() < bytes) {
      buffer = ByteBuffer.allocate(2 * buffer.capacity() + bytes).put(buffer.flip());
    }
    return buffer;
  }

  @Override
  public void write(int value) {
    room(1).put((byte) value);
  }

  @Override
  public void write(byte[] bytes) {
    room(bytes.length).put(bytes);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    room(length).put(bytes, offset, length);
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
    room(Short.BYTES).putShort((short) value);
  }

  @Override
  public void writeChar(int value) {
    writeShort(value);
  }

  @Override
  public void writeInt(int value) {
    room(Integer.BYTES).putInt(value);
  }

  @Override
  public void writeLong(long value) {
    room(Long.BYTES).putLong(value);
  }

  @Override
  public void writeFloat(float value) {
    room(Float.BYTES).putFloat(value);
  }

  @Override
  public void writeDouble(double value) {
    room(Double.BYTES).putDouble(value);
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
