package io.nearmiss.core.encounter;

import io.nearmiss.core.binary.Fields;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * The end of an unbroken run of spans.
 *
 * @param encounter null if the pair is inside the hysteresis band but has not been near
 * @param ride null unless one of the two may carry the other
 */
record Chain(long end, @Nullable Encounter encounter, @Nullable Ride ride) {
  /** The open encounter, if users have been told of it. */
  @Nullable Encounter told() {
    return ride == null || ride.isTold() ? encounter : null;
  }

  void writeTo(DataOutput out) throws IOException {
    out.writeLong(end);
    Fields.writeOptional(out, encounter, Encounter::writeTo);
    Fields.writeOptional(out, ride, Ride::writeTo);
  }

  static Chain readFrom(DataInput in, int version) throws IOException {
    return new Chain(
        in.readLong(),
        Fields.readOptional(in, each -> Encounter.readFrom(each, version)),
        version == 1 ? null : Fields.readOptional(in, Ride::readFrom));
  }
}
