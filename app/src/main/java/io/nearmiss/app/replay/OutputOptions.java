package io.nearmiss.app.replay;

import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.formats.read.InputOptions;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/**
 * The files that a replay writes. Among several runs, {@code {run}} in a name gives each its own.
 */
final class OutputOptions {
  static final String RUN = "{run}";

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description =
          "Write the events to a .jsonl, .csv or .avro file, the encounters to a .geojson file, or"
              + " with - JSON Lines to standard output (default: a table).")
  @Nullable String events;

  @Option(names = "--summary", paramLabel = "FILE", description = "Write the summary as JSON.")
  @Nullable String summary;

  @Option(
      names = "--report",
      paramLabel = "FILE",
      description = "Write an incident report as one HTML file.")
  @Nullable String report;

  @Option(
      names = "--rejected",
      paramLabel = "FILE",
      description = "Write every rejected record's place and reason as JSON Lines.")
  @Nullable String rejected;

  @Option(
      names = "--runs",
      paramLabel = "FILE",
      description =
          "Write a row of CSV for each run, with its least distance even if it had no encounter.")
  @Nullable String runs;

  /** The names for one of several runs. An output that all the runs share is left out. */
  OutputOptions forRun(String run) {
    UnaryOperator<@Nullable String> own =
        name -> isShared(name) || name == null ? null : name.replace(RUN, run.replace('/', '-'));
    OutputOptions named = new OutputOptions();
    named.events = own.apply(events);
    named.summary = own.apply(summary);
    named.report = own.apply(report);
    named.rejected = own.apply(rejected);
    return named;
  }

  static boolean isShared(@Nullable String name) {
    return name != null && !name.contains(RUN);
  }

  Stream<String> names() {
    return Stream.of(events, summary, report, rejected, runs).filter(Objects::nonNull);
  }

  /** Refuses a name that is an input's, or that comes twice. */
  static void refuseClashes(Stream<String> names, InputOptions input) {
    Set<Path> taken = new HashSet<>();
    names.forEach(
        name -> {
          input.refuseAsOutput(name.equals("-") ? null : Path.of(name));
          if (!taken.add(Path.of(name).toAbsolutePath().normalize())) {
            throw new UnusableInputException(name + " is named for two outputs");
          }
        });
  }
}
