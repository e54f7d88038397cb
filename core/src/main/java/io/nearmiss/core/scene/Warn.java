package io.nearmiss.core.scene;

import io.nearmiss.core.binary.Fields;
import io.nearmiss.geometry.Clearance;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/**
 * When a rule warns: once a pair, going straight on as it is, would come within a limit in a given
 * time.
 *
 * @param ahead that time, in microseconds
 */
public record Warn(long ahead, Clearance within) {
  /** A warning clears only once this much further ahead is free, so that it does not flicker. */
  private static final double CLEARING_FACTOR = 1.5;

  /** The seconds ahead in which a contact raises a warning. */
  public double raisingSeconds() {
    return (double) ahead / 1e6;
  }

  /** The seconds ahead that must be free for a warning to clear. */
  public double clearingSeconds() {
    return CLEARING_FACTOR * raisingSeconds();
  }

  public void writeTo(DataOutput out) throws IOException {
    out.writeLong(ahead);
    Fields.writeClearance(out, within);
  }

  public static Warn readFrom(DataInput in) throws IOException {
    return new Warn(in.readLong(), Fields.readClearance(in));
  }
}
