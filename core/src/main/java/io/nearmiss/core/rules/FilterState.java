package io.nearmiss.core.rules;

import io.nearmiss.core.binary.Fields;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Everything about a body, besides its place, that decides whether it is watched and how closely.
 *
 * @param collider the index of its {@link Collider}
 * @param zones the indices of the zones that hold its last pose
 */
public record FilterState(int collider, String group, double speed, List<Integer> zones) {

  public FilterState withSpeed(double other) {
    return new FilterState(collider, group, other, zones);
  }

  public boolean equalsButForSpeed(FilterState other) {
    return collider == other.collider
        && group.equals(other.group)
        && (zones.isEmpty() ? other.zones.isEmpty() : zones.equals(other.zones));
  }

  public void writeTo(DataOutput out) throws IOException {
    out.writeInt(collider);
    Fields.writeName(out, group);
    out.writeDouble(speed);
    out.writeInt(zones.size());
    for (int i = 0; i < zones.size(); i++) {
      out.writeInt(zones.get(i));
    }
  }

  public static FilterState readFrom(DataInput in) throws IOException {
    int collider = in.readInt();
    String group = Fields.readName(in);
    double speed = in.readDouble();
    int count = in.readInt();
    List<Integer> zones = count == 0 ? List.of() : new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      zones.add(in.readInt());
    }
    return new FilterState(collider, group, speed, zones);
  }
}
