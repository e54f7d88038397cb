package io.nearmiss.formats.mavlink;

import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.pose.RecordSource;
import io.nearmiss.core.pose.Unusable;
import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.schemas.RejectionReason;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A ground station's {@code .tlog}: MAVLink frames, each after the time of its arrival. */
public final class TelemetryLog {
  private static final Pattern NAME = Pattern.compile("(?i).*\\.tlog(\\.gz)?");
  private static final int BUFFER_BYTES = 1 << 16;
  private static final long YEAR_2100 = 4_102_444_800_000_000L;

  /** No checksum covers a time, so one that is this far from its neighbours counts as damage. */
  private static final long LONGEST_STEP = Duration.ofHours(1).toNanos() / 1_000;

  private final String name;
  private final MavlinkPoses poses;
  private final Consumer<Reading> out;
  private long positions;
  private long lastSeen;
  private @Nullable Long lastBelieved;

  private TelemetryLog(String name, MavlinkPoses poses, Consumer<Reading> out) {
    this.name = name;
    this.poses = poses;
    this.out = out;
  }

  /** The format has no magic number, but a time's first byte is zero, and a marker follows it. */
  public static boolean recognises(String name, byte[] first) {
    return NAME.matcher(name).matches()
        || (first.length > Long.BYTES && first[0] == 0 && FrameScanner.isMarker(first[Long.BYTES]));
  }

  /** Reads the whole log. A reading's position is its number among the log's positions. */
  public static void read(InputStream bytes, String name, MavlinkPoses poses, Consumer<Reading> out)
      throws IOException {
    TelemetryLog log = new TelemetryLog(name, poses, out);
    FrameScanner scanner = new FrameScanner();
    byte[] buffer = new byte[BUFFER_BYTES];
    for (int count = bytes.read(buffer); count >= 0; count = bytes.read(buffer)) {
      scanner.accept(buffer, count, log::accept);
    }
    scanner.finish(log::accept);
    if (log.positions == 0) {
      throw new UnusableInputException(
          "it holds no MAVLink GLOBAL_POSITION_INT message, which is where positions are read from");
    }
  }

  private void accept(Frame frame) {
    boolean believed = believe(frame.prefix());
    boolean isPosition = frame.type() == MessageType.GLOBAL_POSITION_INT;
    RecordSource source = RecordSource.inFile(name, isPosition ? ++positions : positions);
    Reading reading =
        believed || !isPosition
            ? poses.read(frame, frame.prefix(), source)
            : new Unusable(
                source,
                RejectionReason.UNDECODABLE,
                "the time before this message is damaged",
                String.valueOf(frame.system()),
                null);
    if (reading != null) {
      out.accept(reading);
    }
  }

  private boolean believe(long time) {
    if (time < 0 || time > YEAR_2100) {
      return false;
    }
    boolean believed =
        lastBelieved == null
            || Math.abs(time - lastBelieved) <= LONGEST_STEP
            || Math.abs(time - lastSeen) <= LONGEST_STEP;
    lastSeen = time;
    if (believed) {
      lastBelieved = time;
    }
    return believed;
  }
}
