package io.nearmiss.core.scene;

import static io.nearmiss.core.binary.Fields.readList;
import static io.nearmiss.core.binary.Fields.readVector;
import static io.nearmiss.core.binary.Fields.writeList;
import static io.nearmiss.core.binary.Fields.writeVector;

import io.nearmiss.core.binary.Fields;
import io.nearmiss.core.volume.PlacedShape;
import io.nearmiss.core.volume.Prism;
import io.nearmiss.core.volume.Volume;
import io.nearmiss.geometry.Box;
import io.nearmiss.geometry.Capsule;
import io.nearmiss.geometry.Compound;
import io.nearmiss.geometry.Cylinder;
import io.nearmiss.geometry.Hull;
import io.nearmiss.geometry.Shape;
import io.nearmiss.geometry.Sphere;
import io.nearmiss.geometry.Vector3;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** A shape in a {@link StoredScene}: a byte for its type, and then its numbers. */
final class StoredShape {
  private static final int SPHERE = 0;
  private static final int CAPSULE = 1;
  private static final int BOX = 2;
  private static final int CYLINDER = 3;
  private static final int HULL = 4;
  private static final int COMPOUND = 5;

  private StoredShape() {}

  static void write(Shape shape, DataOutput out) throws IOException {
    if (shape instanceof Sphere sphere) {
      out.writeByte(SPHERE);
      out.writeDouble(sphere.radius());
    } else if (shape instanceof Capsule capsule) {
      out.writeByte(CAPSULE);
      out.writeDouble(capsule.radius());
      writeVector(out, capsule.from());
      writeVector(out, capsule.to());
    } else if (shape instanceof Box box) {
      out.writeByte(BOX);
      writeVector(out, new Vector3(box.sizeX(), box.sizeY(), box.sizeZ()));
    } else if (shape instanceof Cylinder cylinder) {
      out.writeByte(CYLINDER);
      out.writeDouble(cylinder.radius());
      out.writeDouble(cylinder.length());
    } else if (shape instanceof Hull hull) {
      out.writeByte(HULL);
      writeList(out, hull.points(), (point, to) -> writeVector(to, point));
    } else if (shape instanceof Compound compound) {
      out.writeByte(COMPOUND);
      writeList(out, compound.parts(), StoredShape::writePart);
    } else {
      throw new IllegalArgumentException("a scene has no form for " + shape);
    }
  }

  static Shape read(DataInput in) throws IOException {
    int type = in.readByte();
    return switch (type) {
      case SPHERE -> new Sphere(in.readDouble());
      case CAPSULE -> new Capsule(in.readDouble(), readVector(in), readVector(in));
      case BOX -> new Box(in.readDouble(), in.readDouble(), in.readDouble());
      case CYLINDER -> new Cylinder(in.readDouble(), in.readDouble());
      case HULL -> Hull.of(readList(in, Fields::readVector));
      case COMPOUND ->
          Compound.of(
              readList(in, each -> new Compound.Part(read(each), Fields.readTransform(each))));
      default -> throw new IOException("the stored scene has a shape of the unknown type " + type);
    };
  }

  static void writeVolume(Volume volume, DataOutput out) throws IOException {
    out.writeBoolean(volume instanceof Prism);
    if (volume instanceof Prism prism) {
      prism.writeTo(out);
    } else if (volume instanceof PlacedShape placed) {
      write(placed.shape(), out);
      Fields.writeTransform(out, placed.placement());
    }
  }

  static Volume readVolume(DataInput in) throws IOException {
    return in.readBoolean()
        ? Prism.readFrom(in)
        : new PlacedShape(read(in), Fields.readTransform(in));
  }

  private static void writePart(Compound.Part part, DataOutput out) throws IOException {
    write(part.shape(), out);
    Fields.writeTransform(out, part.placement());
  }
}
