package io.nearmiss.app.replay;

import io.nearmiss.app.command.ExitStatus;
import io.nearmiss.app.summary.Summary;
import io.nearmiss.core.text.Printable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that turn a replay's findings into an exit status. */
final class FailOptions {
  /** A collision or a breach is also a near miss. */
  enum Finding {
    WARNING("warning"),
    NEAR_MISS("near-miss"),
    BREACH("breach"),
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
          "Exit with 1 on any of these: warning, near-miss, breach, collision, unwatched. Exit with 2 if no pair was watched.")
  private List<Finding> failOn = new ArrayList<>();

  @Option(names = "--strict", description = "Exit with 1 if a pose is rejected or a body jumps.")
  private boolean strict;

  int judge(Summary summary, Consumer<String> complaints) {
    if (!failOn.isEmpty() && !failOn.contains(Finding.UNWATCHED) && !summary.pairWatched()) {
      complaints.accept("--fail-on cannot pass, since no pair was ever watched");
      return ExitStatus.UNUSABLE;
    }
    int idle = 0;
    for (Finding finding : failOn) {
      String why = whyImpossible(finding, summary);
      if (why != null) {
        complaints.accept("--fail-on " + finding + " checks nothing, since " + why);
        if (++idle == failOn.size()) {
          return ExitStatus.UNUSABLE;
        }
      }
    }
    for (Finding finding : failOn) {
      String found = found(finding, summary);
      if (found != null) {
        complaints.accept(Printable.of("failed on --fail-on " + finding + " (" + found + ")"));
        return ExitStatus.GATE_FAILED;
      }
    }
    if (strict && summary.rejected() + summary.jumps() > 0) {
      complaints.accept(
          "failed on --strict (rejected: "
              + summary.rejected()
              + ", jumps: "
              + summary.jumps()
              + ")");
      return ExitStatus.GATE_FAILED;
    }
    return ExitStatus.DONE;
  }

  /** Why the scene could never give a finding, or null if it could. */
  private static @Nullable String whyImpossible(Finding finding, Summary summary) {
    if (finding == Finding.WARNING && summary.forecasts() == null) {
      return "no rule of the scene has a 'warn'";
    }
    return finding == Finding.BREACH && !summary.breachable()
        ? "no obstacle of the scene has 'keep_in: true' or 'solid: false'"
        : null;
  }

  /** What the replay found of one kind, in words, or null if it found none. */
  private static @Nullable String found(Finding finding, Summary summary) {
    return switch (finding) {
      case WARNING ->
          some("warnings", summary.forecasts() == null ? 0 : summary.forecasts().count());
      case NEAR_MISS ->
          some("encounters", summary.nearMisses() + summary.breaches() + summary.collisions());
      case BREACH -> some("encounters", summary.breaches());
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
