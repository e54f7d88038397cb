package io.nearmiss.core.pose;

import static io.nearmiss.core.binary.Fields.readBytes;
import static io.nearmiss.core.binary.Fields.readName;
import static io.nearmiss.core.binary.Fields.readTransform;
import static io.nearmiss.core.binary.Fields.writeBytes;
import static io.nearmiss.core.binary.Fields.writeName;
import static io.nearmiss.core.binary.Fields.writeTransform;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.nearmiss.geometry.Transform;
import io.nearmiss.schemas.RejectionReason;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** The binary form of readings that have been through {@link Admission}. */
public final class ReadingFormat {
  private ReadingFormat() {}

  public static void write(Reading reading, DataOutput out) throws IOException {
    out.writeLong(reading.source().arrival());
    out.writeBoolean(reading instanceof ReceivedPose);
    if (reading instanceof ReceivedPose pose) {
      writePose(pose, out);
    } else if (reading instanceof Unusable unusable) {
      writeUnusable(unusable, out);
    }
  }

  public static Reading read(DataInput in) throws IOException {
    long arrival = in.readLong();
    return in.readBoolean() ? readPose(in, arrival) : readUnusable(in, arrival);
  }

  /** The form in which a pose is stored, which leaves out its arrival. */
  public static void writePose(ReceivedPose pose, DataOutput out) throws IOException {
    out.writeLong(pose.time());
    writeName(out, pose.body());
    writeTransform(out, pose.transform());
    writeName(out, pose.site());
    writeName(out, pose.model());
    writeName(out, pose.group());
    writeSource(pose.source(), out);
  }

  public static ReceivedPose readPose(DataInput in) throws IOException {
    return readPose(in, RecordSource.NO_ARRIVAL);
  }

  private static ReceivedPose readPose(DataInput in, long arrival) throws IOException {
    long time = in.readLong();
    String body = readName(in);
    Transform at = readTransform(in);
    return new ReceivedPose(
        time,
        body,
        at.x(),
        at.y(),
        at.z(),
        at.qx(),
        at.qy(),
        at.qz(),
        at.qw(),
        readName(in),
        readName(in),
        readName(in),
        readSource(in, arrival));
  }

  private static void writeUnusable(Unusable unusable, DataOutput out) throws IOException {
    writeSource(unusable.source(), out);
    out.writeUTF(unusable.reason().name());
    writeBytes(out, unusable.detail().getBytes(UTF_8));
    writeBytes(out, unusable.body() == null ? null : unusable.body().getBytes(UTF_8));
    out.writeBoolean(unusable.time() != null);
    if (unusable.time() != null) {
      out.writeLong(unusable.time());
    }
  }

  private static Unusable readUnusable(DataInput in, long arrival) throws IOException {
    RecordSource source = readSource(in, arrival);
    RejectionReason reason = RejectionReason.valueOf(in.readUTF());
    String detail = new String(requireNonNull(readBytes(in)), UTF_8);
    byte[] body = readBytes(in);
    Long time = in.readBoolean() ? in.readLong() : null;
    return new Unusable(
        source, reason, detail, body == null ? null : new String(body, UTF_8), time);
  }

  private static void writeSource(RecordSource source, DataOutput out) throws IOException {
    writeName(out, source.name());
    out.writeInt(source.partition());
    out.writeLong(source.position());
    writeBytes(out, source.key());
    writeBytes(out, source.value());
  }

  private static RecordSource readSource(DataInput in, long arrival) throws IOException {
    return new RecordSource(
        readName(in), in.readInt(), in.readLong(), readBytes(in), readBytes(in), arrival);
  }
}
