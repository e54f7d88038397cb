package io.nearmiss.formats.read;

import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.text.Counts;
import io.nearmiss.core.text.Micros;
import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.formats.json.RecordJson;
import java.time.Instant;
import java.util.LongSummaryStatistics;
import java.util.concurrent.TimeUnit;

/** Counts the poses that a selection leaves out, so that a part is not taken for the whole. */
final class LeftOut {
  private final LongSummaryStatistics times = new LongSummaryStatistics();
  private String someBody = "";

  void add(Reading reading) {
    if (reading instanceof ReceivedPose pose) {
      times.accept(pose.time());
      someBody = pose.body();
    }
  }

  void report(long kept, Notes notes) {
    if (times.getCount() == 0) {
      return;
    }
    if (kept == 0) {
      throw new UnusableInputException(
          "--from, --to and --body choose no pose; the input runs from %s to %s, with ids such as '%s'"
              .formatted(written(times.getMin()), written(times.getMax()), someBody));
    }
    notes.add(
        "left out by --from, --to or --body: " + Counts.count(times.getCount(), "pose", "poses"));
  }

  /** As {@code --from} takes it. A time before 1980 is on the recording's own clock. */
  private static String written(long time) {
    Instant instant = Micros.toInstant(time);
    return time < TimeUnit.DAYS.toMicros(3650) ? RecordJson.seconds(instant) : instant.toString();
  }
}
