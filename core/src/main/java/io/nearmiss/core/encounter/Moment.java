package io.nearmiss.core.encounter;

import static io.nearmiss.core.binary.Fields.readClearance;
import static io.nearmiss.core.binary.Fields.readName;
import static io.nearmiss.core.binary.Fields.readVector;
import static io.nearmiss.core.binary.Fields.writeClearance;
import static io.nearmiss.core.binary.Fields.writeName;
import static io.nearmiss.core.binary.Fields.writeVector;

import io.nearmiss.geometry.Clearance;
import io.nearmiss.geometry.Vector3;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** How a pair stood at one time: all that an event says of it, with no need of the scene. */
record Moment(
    long time,
    String classA,
    String classB,
    double distance,
    Clearance threshold,
    Vector3 pointA,
    Vector3 pointB,
    Vector3 normal,
    double closingSpeed,
    boolean held,
    double uncertainty) {

  Vector3 midpoint() {
    return new Vector3(
        (pointA.x() + pointB.x()) / 2,
        (pointA.y() + pointB.y()) / 2,
        (pointA.z() + pointB.z()) / 2);
  }

  void writeTo(DataOutput out) throws IOException {
    out.writeLong(time);
    writeName(out, classA);
    writeName(out, classB);
    out.writeDouble(distance);
    writeClearance(out, threshold);
    writeVector(out, pointA);
    writeVector(out, pointB);
    writeVector(out, normal);
    out.writeDouble(closingSpeed);
    out.writeBoolean(held);
    out.writeDouble(uncertainty);
  }

  static Moment readFrom(DataInput in, int version) throws IOException {
    return new Moment(
        in.readLong(),
        readName(in),
        readName(in),
        in.readDouble(),
        readClearance(in),
        readVector(in),
        readVector(in),
        readVector(in),
        in.readDouble(),
        in.readBoolean(),
        version == 1 ? 0 : in.readDouble());
  }
}
