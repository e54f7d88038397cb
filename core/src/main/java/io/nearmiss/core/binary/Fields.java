package io.nearmiss.core.binary;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nearmiss.geometry.Clearance;
import io.nearmiss.geometry.Transform;
import io.nearmiss.geometry.Vector3;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How small values are laid out in shuffles and checkpoints. A change here changes every stored
 * format that uses it, and so needs a new version of each.
 */
public final class Fields {
  private static final int LONG_NAME = 255;

  private Fields() {}

  /** Writes text as UTF-8, after a length that takes one byte for all but long names. */
  public static void writeName(DataOutput out, String name) throws IOException {
    if (name.isEmpty()) {
      out.writeByte(0);
      return;
    }
    byte[] bytes = name.getBytes(UTF_8);
    out.writeByte(Math.min(bytes.length, LONG_NAME));
    if (bytes.length >= LONG_NAME) {
      out.writeInt(bytes.length);
    }
    out.write(bytes);
  }

  public static String readName(DataInput in) throws IOException {
    int length = in.readUnsignedByte();
    if (length == 0) {
      return "";
    }
    byte[] bytes = new byte[length == LONG_NAME ? in.readInt() : length];
    in.readFully(bytes);
    return new String(bytes, UTF_8);
  }

  public static void writeBytes(DataOutput out, byte @Nullable [] bytes) throws IOException {
    out.writeInt(bytes == null ? -1 : bytes.length);
    if (bytes != null) {
      out.write(bytes);
    }
  }

  public static byte @Nullable [] readBytes(DataInput in) throws IOException {
    int length = in.readInt();
    if (length < 0) {
      return null;
    }
    byte[] bytes = new byte[length];
    in.readFully(bytes);
    return bytes;
  }

  public static <T> void writeOptional(DataOutput out, @Nullable T value, Packer.Writer<T> writer)
      throws IOException {
    out.writeBoolean(value != null);
    if (value != null) {
      writer.write(value, out);
    }
  }

  public static <T> @Nullable T readOptional(DataInput in, Packer.Reader<T> reader)
      throws IOException {
    return in.readBoolean() ? reader.read(in) : null;
  }

  public static <T> void writeList(DataOutput out, Collection<T> values, Packer.Writer<T> writer)
      throws IOException {
    out.writeInt(values.size());
    for (T value : values) {
      writer.write(value, out);
    }
  }

  public static <T> List<T> readList(DataInput in, Packer.Reader<T> reader) throws IOException {
    List<T> values = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      values.add(reader.read(in));
    }
    return values;
  }

  /** Leaves out the three zeros of a pose that stands level on the floor. */
  public static void writeTransform(DataOutput out, Transform pose) throws IOException {
    boolean level = isPlainZero(pose.z()) && isPlainZero(pose.qx()) && isPlainZero(pose.qy());
    out.writeBoolean(level);
    out.writeDouble(pose.x());
    out.writeDouble(pose.y());
    if (!level) {
      out.writeDouble(pose.z());
      out.writeDouble(pose.qx());
      out.writeDouble(pose.qy());
    }
    out.writeDouble(pose.qz());
    out.writeDouble(pose.qw());
  }

  public static Transform readTransform(DataInput in) throws IOException {
    boolean level = in.readBoolean();
    return new Transform(
        in.readDouble(),
        in.readDouble(),
        level ? 0 : in.readDouble(),
        level ? 0 : in.readDouble(),
        level ? 0 : in.readDouble(),
        in.readDouble(),
        in.readDouble());
  }

  public static void writeVector(DataOutput out, Vector3 vector) throws IOException {
    out.writeDouble(vector.x());
    out.writeDouble(vector.y());
    out.writeDouble(vector.z());
  }

  public static Vector3 readVector(DataInput in) throws IOException {
    return new Vector3(in.readDouble(), in.readDouble(), in.readDouble());
  }

  public static void writeClearance(DataOutput out, Clearance clearance) throws IOException {
    out.writeBoolean(clearance.isUpright());
    out.writeDouble(clearance.horizontal());
    if (clearance.isUpright()) {
      out.writeDouble(clearance.vertical());
    }
  }

  public static Clearance readClearance(DataInput in) throws IOException {
    return in.readBoolean()
        ? Clearance.upright(in.readDouble(), in.readDouble())
        : Clearance.of(in.readDouble());
  }

  // Negative zero must survive, or a restored run could differ from an undisturbed one in a bit.
  private static boolean isPlainZero(double value) {
    return Double.doubleToRawLongBits(value) == 0;
  }
}
