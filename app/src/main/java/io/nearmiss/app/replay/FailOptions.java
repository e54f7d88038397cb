package io.nearmiss.app.replay;

import io.nearmiss.app.command.ExitStatus;
import io.nearmiss.app.summary.Summary;
import java.io.PrintWriter;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that turn a replay's findings into an exit status. */
final class FailOptions {
  /** A collision is also a near miss. */
  enum Level {
    NEAR_MISS("near-miss"),
    COLLISION("collision");

    private final String word;

    Level(String word) {
      this.word = word;
    }

    @Override
    public String toString() {
      return word;
    }
  }

  @Option(
      names = "--fail-on",
      paramLabel = "near-miss|collision",
      description =
          "Exit with 1 if an encounter is at least this bad, and with 2 if no pair was watched.")
  private @Nullable Level failOn;

  @Option(names = "--strict", description = "Exit with 1 if a pose is rejected or a body jumps.")
  private boolean strict;

  int judge(Summary summary, PrintWriter err) {
    if (failOn != null && !summary.pairWatched()) {
      err.println("nearmiss: --fail-on cannot pass, since no pair was ever watched");
      return ExitStatus.UNUSABLE;
    }
    long hits = summary.collisions() + (failOn == Level.NEAR_MISS ? summary.nearMisses() : 0);
    if (failOn != null && hits > 0) {
      err.println("nearmiss: failed on --fail-on " + failOn + " (encounters: " + hits + ")");
      return ExitStatus.GATE_FAILED;
    }
    if (strict && summary.rejected() + summary.jumps() > 0) {
      err.println(
          "nearmiss: failed on --strict (rejected: "
              + summary.rejected()
              + ", jumps: "
              + summary.jumps()
              + ")");
      return ExitStatus.GATE_FAILED;
    }
    return ExitStatus.DONE;
  }
}
