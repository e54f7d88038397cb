package io.nearmiss.job.flow;

import io.nearmiss.job.track.Sweep;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** A sweep on its way to one of the cells that it touches. */
record CellSweep(long cell, Sweep sweep) {

  void writeTo(DataOutput out) throws IOException {
    out.writeLong(cell);
    sweep.writeTo(out);
  }

  static CellSweep readFrom(DataInput in) throws IOException {
    return new CellSweep(in.readLong(), Sweep.readFrom(in));
  }
}
