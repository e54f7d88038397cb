package io.nearmiss.app.replay;

import io.nearmiss.app.command.ExitStatus;
import io.nearmiss.app.summary.Summary;
import io.nearmiss.core.text.Printable;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that turn a replay's findings into an exit status. */
final class FailOptions {
  /** A collision is also a near miss. */
  enum Finding {
    WARNING("warning"),
    NEAR_MISS("near-miss"),
    COLLISION("collision"),
    UNWATCHED("unwatched");

    private final String word;

    Finding(String word) {
      this.word = word;
    }

    @Override
    public String toString() {
      return word;
    }
  }

  @Option(
      names = "--fail-on",
      split = ",",
      paramLabel = "KIND",
      description =
          "Exit with 1 on any of these: warning, near-miss, collision, unwatched. Exit with 2 if no pair was watched.")
  private List<Finding> failOn = new ArrayList<>();

  @Option(names = "--strict", description = "Exit with 1 if a pose is rejected or a body jumps.")
  private boolean strict;

  int judge(Summary summary, PrintWriter err) {
    if (!failOn.isEmpty() && !failOn.contains(Finding.UNWATCHED) && !summary.pairWatched()) {
      err.println("nearmiss: --fail-on cannot pass, since no pair was ever watched");
      return ExitStatus.UNUSABLE;
    }
    if (failOn.contains(Finding.WARNING) && summary.forecasts() == null) {
      err.println(
          "nearmiss: --fail-on warning checks nothing, since no rule of the scene has a 'warn'");
      if (failOn.stream().allMatch(finding -> finding == Finding.WARNING)) {
        return ExitStatus.UNUSABLE;
      }
    }
    for (Finding finding : failOn) {
      String found = found(finding, summary);
      if (found != null) {
        err.println(Printable.of("nearmiss: failed on --fail-on " + finding + " (" + found + ")"));
        return ExitStatus.GATE_FAILED;
      }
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

  /** What the replay found of one kind, in words, or null if it found none. */
  private static @Nullable String found(Finding finding, Summary summary) {
    return switch (finding) {
      case WARNING ->
          some("warnings", summary.forecasts() == null ? 0 : summary.forecasts().count());
      case NEAR_MISS -> some("encounters", summary.nearMisses() + summary.collisions());
      case COLLISION -> some("encounters", summary.collisions());
      case UNWATCHED -> unwatched(summary);
    };
  }

  private static @Nullable String some(String what, long count) {
    return count == 0 ? null : what + ": " + count;
  }

  private static @Nullable String unwatched(Summary summary) {
    List<String> names = summary.unwatched();
    if (names.isEmpty()) {
      return summary.pairWatched() ? null : "no pair was ever watched";
    }
    return names.get(0) + (names.size() == 1 ? "" : " and " + (names.size() - 1) + " more");
  }
}
