package io.nearmiss.app.command;

import static io.nearmiss.core.text.Counts.count;

import io.nearmiss.core.pose.Unusable;
import io.nearmiss.core.text.Printable;
import java.io.PrintWriter;

/** Counts the records that gave no pose, and warns of the first few. */
public final class SkippedRecords {
  private static final int MOST_WARNINGS = 10;

  private final PrintWriter err;
  private long skipped;

  public SkippedRecords(PrintWriter err) {
    this.err = err;
  }

  public void add(Unusable unusable) {
    if (skipped++ < MOST_WARNINGS) {
      String place = unusable.source().name() + ":" + unusable.source().position();
      err.println(Printable.of("warning: " + place + ": " + unusable.detail()));
    }
  }

  /** Ends a sentence that has counted the poses. */
  public String endOfSentence() {
    return skipped == 0 ? "." : "; " + count(skipped, "record", "records") + " gave none.";
  }
}
