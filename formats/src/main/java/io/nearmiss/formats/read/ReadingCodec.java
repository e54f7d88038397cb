package io.nearmiss.formats.read;

import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.pose.RecordSource;
import io.nearmiss.core.pose.Unusable;
import io.nearmiss.formats.sort.Codec;
import io.nearmiss.schemas.RejectionReason;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.io.Decoder;
import org.apache.avro.io.Encoder;

/** Readings from files, on disk while they are sorted. Names stay in memory, up to a limit. */
final class ReadingCodec implements Codec<Reading> {
  private static final int MOST_NAME_CHARS = 1 << 21;
  private static final int EMPTY = 0;
  private static final int SPELLED_OUT = -1;

  private final List<String> names = new ArrayList<>(List.of(""));
  private final Map<String, Integer> numbers = new HashMap<>();
  private final RepeatedName source = new RepeatedName();
  private final RepeatedName site = new RepeatedName();
  private int nameChars;

  /** A field that is mostly as it was in the last reading, and then needs no look-up. */
  private final class RepeatedName {
    private String name = "";
    private int number = EMPTY;

    void write(String next, Encoder out) throws IOException {
      if (!next.equals(name)) {
        name = next;
        number = numberOf(next);
      }
      writeName(name, number, out);
    }
  }

  @Override
  public void write(Reading reading, Encoder out) throws IOException {
    source.write(reading.source().name(), out);
    out.writeLong(reading.source().position());
    out.writeBoolean(reading instanceof ReceivedPose);
    if (reading instanceof ReceivedPose pose) {
      writePose(pose, out);
    } else {
      writeUnusable((Unusable) reading, out);
    }
  }

  @Override
  public Reading read(Decoder in) throws IOException {
    RecordSource source = RecordSource.inFile(readName(in), in.readLong());
    if (!in.readBoolean()) {
      return new Unusable(
          source,
          RejectionReason.valueOf(readName(in)),
          in.readString(),
          in.readBoolean() ? readName(in) : null,
          in.readBoolean() ? in.readLong() : null);
    }
    return new ReceivedPose(
        in.readLong(),
        readName(in),
        in.readDouble(),
        in.readDouble(),
        readOftenZero(in),
        readOftenZero(in),
        readOftenZero(in),
        readOftenZero(in),
        in.readDouble(),
        readName(in),
        readName(in),
        readName(in),
        source);
  }

  private void writePose(ReceivedPose pose, Encoder out) throws IOException {
    out.writeLong(pose.time());
    writeName(pose.body(), out);
    out.writeDouble(pose.x());
    out.writeDouble(pose.y());
    writeOftenZero(pose.z(), out);
    writeOftenZero(pose.qx(), out);
    writeOftenZero(pose.qy(), out);
    writeOftenZero(pose.qz(), out);
    out.writeDouble(pose.qw());
    site.write(pose.site(), out);
    writeName(pose.model(), out);
    writeName(pose.group(), out);
  }

  private void writeUnusable(Unusable unusable, Encoder out) throws IOException {
    writeName(unusable.reason().name(), out);
    out.writeString(unusable.detail());
    String body = unusable.body();
    out.writeBoolean(body != null);
    if (body != null) {
      writeName(body, out);
    }
    Long time = unusable.time();
    out.writeBoolean(time != null);
    if (time != null) {
      out.writeLong(time);
    }
  }

  private static void writeOftenZero(double value, Encoder out) throws IOException {
    boolean isZero = Double.doubleToRawLongBits(value) == 0;
    out.writeBoolean(isZero);
    if (!isZero) {
      out.writeDouble(value);
    }
  }

  private static double readOftenZero(Decoder in) throws IOException {
    return in.readBoolean() ? 0 : in.readDouble();
  }

  private void writeName(String name, Encoder out) throws IOException {
    writeName(name, numberOf(name), out);
  }

  private static void writeName(String name, int number, Encoder out) throws IOException {
    out.writeInt(number);
    if (number == SPELLED_OUT) {
      out.writeString(name);
    }
  }

  private int numberOf(String name) {
    Integer known = name.isEmpty() ? Integer.valueOf(EMPTY) : numbers.get(name);
    if (known != null) {
      return known;
    }
    if (nameChars + name.length() > MOST_NAME_CHARS) {
      return SPELLED_OUT;
    }
    nameChars += name.length();
    numbers.put(name, names.size());
    names.add(name);
    return names.size() - 1;
  }

  private String readName(Decoder in) throws IOException {
    int number = in.readInt();
    return number == SPELLED_OUT ? in.readString() : names.get(number);
  }
}
