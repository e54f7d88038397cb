package io.nearmiss.job.watch;

import io.nearmiss.job.binary.Fields;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Everything about a body, besides its place, that decides whether it is watched and how closely.
 *
 * @param kind the index of its {@link Kind}
 * @param zones the indices of the zones that hold its last pose
 */
public record Stance(int kind, String group, double speed, List<Integer> zones) {

  public Stance withSpeed(double other) {
    return new Stance(kind, group, other, zones);
  }

  public boolean equalsButForSpeed(Stance other) {
    return kind == other.kind
        && group.equals(other.group)
        && (zones.isEmpty() ? other.zones.isEmpty() : zones.equals(other.zones));
  }

  public void writeTo(DataOutput out) throws IOException {
    out.writeInt(kind);
    Fields.writeName(out, group);
    out.writeDouble(speed);
    out.writeInt(zones.size());
    for (int i = 0; i < zones.size(); i++) {
      out.writeInt(zones.get(i));
    }
  }

  public static Stance readFrom(DataInput in) throws IOException {
    int kind = in.readInt();
    String group = Fields.readName(in);
    double speed = in.readDouble();
    int count = in.readInt();
    List<Integer> zones = count == 0 ? List.of() : new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      zones.add(in.readInt());
    }
    return new Stance(kind, group, speed, zones);
  }
}
