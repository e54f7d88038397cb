package io.nearmiss.core.stage;

import static java.util.Objects.requireNonNull;

import io.nearmiss.core.binary.Fields;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** A packed sweep on its way to one of the cells that it touches. */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
public record CellSweep(long cell, byte[] packed) {

  void writeTo(DataOutput out) throws IOException {
    out.writeLong(cell);
    Fields.writeBytes(out, packed);
  }

  static CellSweep readFrom(DataInput in) throws IOException {
    return new CellSweep(in.readLong(), requireNonNull(Fields.readBytes(in)));
  }
}
