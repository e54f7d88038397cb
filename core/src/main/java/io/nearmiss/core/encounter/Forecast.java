package io.nearmiss.core.encounter;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/**
 * The moment of a warning at which the time to contact was least.
 *
 * @param timeToContact seconds; 0 if the pair came within the limit then
 */
record Forecast(long time, double timeToContact) {
  void writeTo(DataOutput out) throws IOException {
    out.writeLong(time);
    out.writeDouble(timeToContact);
  }

  static Forecast readFrom(DataInput in) throws IOException {
    return new Forecast(in.readLong(), in.readDouble());
  }
}
