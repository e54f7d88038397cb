package io.nearmiss.formats.read.bag;

import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.pose.Unusable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine;

/** What came of reading a bag. */
record Outcome(List<ReceivedPose> poses, List<Unusable> rejected, List<String> notes) {
  static Outcome of(Path file, byte[] bag, String... flags) throws IOException {
    BagOptions options = new BagOptions();
    new CommandLine(options).setCaseInsensitiveEnumValuesAllowed(true).parseArgs(flags);
    return of(file, bag, options);
  }

  static Outcome of(Path file, byte[] bag, BagOptions options) throws IOException {
    Outcome outcome = new Outcome(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    BagPoses.read(
        List.of(Files.write(file, bag)),
        file.getFileName().toString(),
        plain -> plain,
        options,
        reading -> {
          if (reading instanceof ReceivedPose pose) {
            outcome.poses.add(pose);
          } else {
            outcome.rejected.add((Unusable) reading);
          }
        },
        outcome.notes::add);
    return outcome;
  }

  /** Each pose as "time body site x y". */
  List<String> lines() {
    return poses.stream()
        .map(
            p ->
                String.format(
                    Locale.ROOT,
                    "%.1f %s %s %.3f %.3f",
                    p.time() / 1e6,
                    p.body(),
                    p.site(),
                    p.x() + 1e-9, // Keeps the sign off a zero.
                    p.y() + 1e-9))
        .toList();
  }

  String said() {
    return String.join("\n", notes);
  }
}
