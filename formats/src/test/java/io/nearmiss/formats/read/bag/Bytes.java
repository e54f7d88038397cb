package io.nearmiss.formats.read.bag;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;

/** Little-endian fields, as MCAP lays them out. */
final class Bytes {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();

  Bytes number(int size, long value) {
    for (int i = 0; i < size; i++) {
      out.write((int) (value >> (8 * i)));
    }
    return this;
  }

  Bytes raw(byte[] bytes) {
    out.writeBytes(bytes);
    return this;
  }

  Bytes text(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return number(4, bytes.length).raw(bytes);
  }

  Bytes record(int opcode, Bytes body) {
    return number(1, opcode).number(8, body.size()).raw(body.toArray());
  }

  int size() {
    return out.size();
  }

  byte[] toArray() {
    return out.toByteArray();
  }
}
