package io.nearmiss.core.track;

import io.nearmiss.core.binary.Fields;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * News of a body that is reporting, for checks that compare it with the rest of the fleet.
 *
 * @param presence its presence so far; null while none of its poses is accepted
 * @param delay the least time, in microseconds, from one of its recent poses to that pose's arrival
 */
public record Sighting(String body, @Nullable PresenceInterval presence, long delay) {
  public void writeTo(DataOutput out) throws IOException {
    Fields.writeName(out, body);
    Fields.writeOptional(out, presence, PresenceInterval::writeTo);
    out.writeLong(delay);
  }

  public static Sighting readFrom(DataInput in) throws IOException {
    return new Sighting(
        Fields.readName(in), Fields.readOptional(in, PresenceInterval::readFrom), in.readLong());
  }
}
