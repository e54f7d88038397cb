package io.nearmiss.job.pose;

import static io.nearmiss.job.binary.Fields.readBytes;
import static io.nearmiss.job.binary.Fields.readName;
import static io.nearmiss.job.binary.Fields.readTransform;
import static io.nearmiss.job.binary.Fields.writeBytes;
import static io.nearmiss.job.binary.Fields.writeName;
import static io.nearmiss.job.binary.Fields.writeTransform;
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
    out.writeBoolean(reading instanceof ReceivedPose);
    if (reading instanceof ReceivedPose pose) {
      writePose(pose, out);
    } else if (reading instanceof Unusable unusable) {
      writeUnusable(unusable, out);
    }
  }

  public static Reading read(DataInput in) throws IOException {
    return in.readBoolean() ? readPose(in) : readUnusable(in);
  }

  public static void writePose(ReceivedPose pose, DataOutput out) throws IOException {
    out.writeLong(pose.time());
    writeName(out, pose.body());
    writeTransform(out, pose.transform());
    writeName(out, pose.site());
    writeName(out, pose.model());
    writeName(out, pose.group());
    writeOrigin(pose.origin(), out);
  }

  public static ReceivedPose readPose(DataInput in) throws IOException {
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
        readOrigin(in));
  }

  private static void writeUnusable(Unusable unusable, DataOutput out) throws IOException {
    writeOrigin(unusable.origin(), out);
    out.writeUTF(unusable.reason().name());
    writeBytes(out, unusable.detail().getBytes(UTF_8));
    writeBytes(out, unusable.body() == null ? null : unusable.body().getBytes(UTF_8));
    out.writeBoolean(unusable.time() != null);
    if (unusable.time() != null) {
      out.writeLong(unusable.time());
    }
  }

  private static Unusable readUnusable(DataInput in) throws IOException {
    Origin origin = readOrigin(in);
    RejectionReason reason = RejectionReason.valueOf(in.readUTF());
    String detail = new String(requireNonNull(readBytes(in)), UTF_8);
    byte[] body = readBytes(in);
    Long time = in.readBoolean() ? in.readLong() : null;
    return new Unusable(
        origin, reason, detail, body == null ? null : new String(body, UTF_8), time);
  }

  private static void writeOrigin(Origin origin, DataOutput out) throws IOException {
    writeName(out, origin.source());
    out.writeInt(origin.partition());
    out.writeLong(origin.position());
    writeBytes(out, origin.key());
    writeBytes(out, origin.value());
  }

  private static Origin readOrigin(DataInput in) throws IOException {
    return new Origin(readName(in), in.readInt(), in.readLong(), readBytes(in), readBytes(in));
  }
}
