package io.nearmiss.app.replay;

import io.nearmiss.app.command.Selection;
import io.nearmiss.app.report.Report;
import io.nearmiss.app.summary.Summary;
import io.nearmiss.app.summary.SummaryJson;
import io.nearmiss.app.summary.SummaryText;
import io.nearmiss.app.trace.ClosestApproach;
import io.nearmiss.app.trace.ClosestApproach.Closest;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.scene.SceneSource;
import io.nearmiss.core.stage.FlowSettings;
import io.nearmiss.core.text.Micros;
import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.formats.json.RecordJson;
import io.nearmiss.formats.read.InputOptions;
import io.nearmiss.formats.read.Recording;
import io.nearmiss.formats.write.AtomicFile;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.Rejection;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Replays inputs one after another under one scene, and writes the files of each.
 *
 * @param findsClosest whether to make the second pass that the least distance takes
 */
record Replayer(
    SceneSource source,
    Selection selection,
    @Nullable Double cellSize,
    ReplayJob job,
    boolean findsClosest,
    PrintWriter err) {
  /** What came of one input. The closest pair is null if none was watched, or none looked for. */
  record Result(Summary summary, @Nullable Closest closest) {}

  /** The events go to {@code events}, whose file is left for the caller to commit. */
  Result replay(InputOptions input, OutputOptions files, Consumer<Event> events) throws Exception {
    try (AtomicFile summaryFile = createIfNamed(files.summary);
        AtomicFile reportFile = createIfNamed(files.report);
        AtomicFile rejectedFile = createIfNamed(files.rejected);
        Recording recording = input.openFor(source.parse(), selection::has, err)) {
      Scene scene = source.withFallbackOrigin(recording.origin()).parse();
      FlowSettings settings = FlowSettings.inOrder(scene, cellSize);
      try (Replay replay =
          Replay.of(recording, settings, job, each -> list(each, rejectedFile), err)) {
        Summary summary = replay.summary();
        if (summary.used() == 0) {
          SummaryText.print(summary, err);
          throw new UnusableInputException("the input holds no usable pose");
        }
        replay.events().forEach(events);
        if (summaryFile != null) {
          SummaryJson.write(summary, summaryFile.stream());
        }
        if (reportFile != null) {
          Report report = new Report(selection);
          replay.events().forEach(report::add);
          reportFile
              .writer()
              .write(report.ofReplay(input.names(), scene, summary, recording.admitted(scene)));
        }
        Stream.of(summaryFile, reportFile, rejectedFile)
            .filter(Objects::nonNull)
            .forEach(AtomicFile::commit);
        return new Result(summary, findsClosest ? closest(recording, scene, summary) : null);
      }
    }
  }

  /** The search leaves out carriers and their riders, whose encounters may still be the closest. */
  private static @Nullable Closest closest(Recording recording, Scene scene, Summary summary) {
    Stream<Closest> calls =
        summary.closestCalls().stream()
            .map(
                call ->
                    new Closest(
                        call.getMinDistance(),
                        call.getA(),
                        call.getB(),
                        Micros.of(call.getMinTime())));
    return Stream.concat(
            calls, Stream.ofNullable(ClosestApproach.of(recording.admitted(scene), scene)))
        .min(Comparator.comparingDouble(Closest::distance))
        .orElse(null);
  }

  private static @Nullable AtomicFile createIfNamed(@Nullable String name) {
    return name == null ? null : AtomicFile.create(Path.of(name));
  }

  private static void list(Rejection rejection, @Nullable AtomicFile file) {
    try {
      if (file != null) {
        file.writer().write(RecordJson.write(rejection) + "\n");
      }
    } catch (IOException e) {
      throw new UncheckedIOException("cannot write --rejected: " + e.getMessage(), e);
    }
  }
}
