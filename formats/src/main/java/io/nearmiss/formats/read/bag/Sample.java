package io.nearmiss.formats.read.bag;

import io.nearmiss.formats.sort.Codec;
import io.nearmiss.geometry.Transform;
import java.io.IOException;
import org.apache.avro.io.Decoder;
import org.apache.avro.io.Encoder;
import org.jspecify.annotations.Nullable;

/**
 * A pose or transform on its way through the sort.
 *
 * @param link the link's place in a list of those in use
 * @param time microseconds, by the chosen clock
 * @param message the number of the message that held it
 */
record Sample(int link, long time, long message, @Nullable Transform pose) {
  static final Codec<Sample> CODEC =
      new Codec<>() {
        @Override
        public void write(Sample sample, Encoder out) throws IOException {
          sample.writeTo(out);
        }

        @Override
        public Sample read(Decoder in) throws IOException {
          return new Sample(
              in.readInt(), in.readLong(), in.readLong(), in.readBoolean() ? transform(in) : null);
        }
      };

  private void writeTo(Encoder out) throws IOException {
    out.writeInt(link);
    out.writeLong(time);
    out.writeLong(message);
    out.writeBoolean(pose != null);
    if (pose != null) {
      for (double value :
          new double[] {pose.x(), pose.y(), pose.z(), pose.qx(), pose.qy(), pose.qz(), pose.qw()}) {
        out.writeDouble(value);
      }
    }
  }

  private static Transform transform(Decoder in) throws IOException {
    return new Transform(
        in.readDouble(),
        in.readDouble(),
        in.readDouble(),
        in.readDouble(),
        in.readDouble(),
        in.readDouble(),
        in.readDouble());
  }
}
