package io.nearmiss.app.up;

import io.nearmiss.app.broker.EmbeddedBroker;
import io.nearmiss.core.text.UnusableInputException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The broker that {@code up} runs for itself, with its topics held to a size. */
public final class OwnBroker {
  static final long LEAST_BYTES = 100_000_000;

  private static final Pattern SIZE = Pattern.compile("(?i)(\\d{1,6}(?:\\.\\d{1,3})?) ?([MGT])B?");

  /**
   * Kafka bounds each partition by itself. The 14 partitions may each pass their bound by one
   * segment, a quarter of it, which leaves an eighth of the whole for indexes and metadata.
   */
  private static final int SHARES = 20;

  private OwnBroker() {}

  /** The oldest records go once the topics would take more than {@code mostBytes}. */
  public static EmbeddedBroker start(int port, Path folder, long mostBytes) {
    long partition = mostBytes / SHARES;
    long segment = Math.min(partition / 4, 1 << 30);
    return EmbeddedBroker.start(
        port,
        folder,
        Map.of(
            "log.retention.bytes", String.valueOf(partition),
            "log.segment.bytes", String.valueOf(segment),
            "log.retention.check.interval.ms", "2000",
            "log.initial.task.delay.ms", "2000",
            "log.segment.delete.delay.ms", "1000",
            "metadata.log.segment.ms", "3600000",
            "metadata.max.retention.bytes", "1000000"));
  }

  /** Reads a size such as {@code 10GB}. */
  static long bytes(String text) {
    Matcher size = SIZE.matcher(text);
    if (size.matches()) {
      int thousands = 2 + "MGT".indexOf(size.group(2).toUpperCase(Locale.ROOT));
      long bytes = (long) (Double.parseDouble(size.group(1)) * Math.pow(1_000, thousands));
      if (bytes >= LEAST_BYTES) {
        return bytes;
      }
    }
    throw new UnusableInputException(
        "--max-disk must look like 10GB, and be at least 100MB, not " + text);
  }
}
