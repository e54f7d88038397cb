package io.nearmiss.core.rules;

import io.nearmiss.core.binary.Fields;
import io.nearmiss.geometry.Vector3;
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
 * @param velocity what warnings project its path by; zero if no rule warns of its class
 */
public record FilterState(
    int collider, String group, double speed, List<Integer> zones, Vector3 velocity) {
  public FilterState(int collider, String group, double speed, List<Integer> zones) {
    this(collider, group, speed, zones, Vector3.ZERO);
  }

  public FilterState withVelocity(Vector3 other) {
    return new FilterState(collider, group, speed, zones, other);
  }

  public boolean hasVelocity() {
    return velocity.x() != 0 || velocity.y() != 0 || velocity.z() != 0;
  }

  public FilterState withSpeed(double other) {
    return new FilterState(collider, group, other, zones, velocity);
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
    // Most states have no velocity, and take no room for it. A negative count says that one
    // follows.
    out.writeInt(hasVelocity() ? ~zones.size() : zones.size());
    if (hasVelocity()) {
      Fields.writeVector(out, velocity);
    }
    for (int i = 0; i < zones.size(); i++) {
      out.writeInt(zones.get(i));
    }
  }

  public static FilterState readFrom(DataInput in) throws IOException {
    int collider = in.readInt();
    String group = Fields.readName(in);
    double speed = in.readDouble();
    int marked = in.readInt();
    int count = marked < 0 ? ~marked : marked;
    Vector3 velocity = marked < 0 ? Fields.readVector(in) : Vector3.ZERO;
    List<Integer> zones = count == 0 ? List.of() : new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      zones.add(in.readInt());
    }
    return new FilterState(collider, group, speed, zones, velocity);
  }
}
