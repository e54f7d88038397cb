package io.nearmiss.app.replay;

import io.nearmiss.app.command.SelectionOptions;
import io.nearmiss.app.output.EventOutput;
import io.nearmiss.app.report.Report;
import io.nearmiss.app.summary.SummaryJson;
import io.nearmiss.app.summary.SummaryText;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.scene.SceneSource;
import io.nearmiss.core.stage.FlowSettings;
import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.formats.json.RecordJson;
import io.nearmiss.formats.options.SceneOptions;
import io.nearmiss.formats.read.InputOptions;
import io.nearmiss.formats.read.Recording;
import io.nearmiss.formats.write.AtomicFile;
import io.nearmiss.schemas.Rejection;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "replay",
    description = "Runs the monitor over recordings, as fast as it goes.",
    footer = {
      "",
      "Example:",
      "  nearmiss replay examples/warehouse.csv --scene examples/warehouse.yaml"
    })
public final class ReplayCommand implements Callable<Integer> {

  @Spec private CommandSpec spec;
  @Mixin private SceneOptions sceneOptions;

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description =
          "Write the events to a .jsonl, .csv or .avro file, the encounters to a .geojson file, or"
              + " with - JSON Lines to standard output (default: a table).")
  private @Nullable String out;

  @Option(names = "--summary", paramLabel = "FILE", description = "Write the summary as JSON.")
  private @Nullable Path summaryPath;

  @Option(
      names = "--report",
      paramLabel = "FILE",
      description = "Write an incident report as one HTML file.")
  private @Nullable Path reportPath;

  @Option(
      names = "--rejected",
      paramLabel = "FILE",
      description = "Write every rejected record's place and reason as JSON Lines.")
  private @Nullable Path rejectedPath;

  @Mixin private FailOptions failOptions;
  @Mixin private SelectionOptions selection;
  @Mixin private InputOptions input;

  @Option(
      names = "--parallelism",
      paramLabel = "N",
      description = "Instances of each stage (default: 1). The events do not depend on it.")
  private int parallelism = 1;

  @Option(
      names = "--cell-size",
      paramLabel = "METRES",
      description =
          "The grid's cell (default: chosen from the scene). The events do not depend on it.")
  private @Nullable Double cellSize;

  @Override
  public Integer call() throws Exception {

    PrintWriter err = spec.commandLine().getErr();
    SceneSource source = sceneOptions.source();
    refuseClashingOutputs();
    try (EventOutput events =
            EventOutput.open(out, spec.commandLine().getOut(), selection.selection().zone());
        AtomicFile summaryFile = createIfNamed(summaryPath);
        AtomicFile reportFile = createIfNamed(reportPath);
        AtomicFile rejectedFile = createIfNamed(rejectedPath);
        ReplayJob job = new ReplayJob(parallelism);
        Recording recording = input.openFor(source.parse(), selection.selection()::has, err)) {
      FlowSettings settings =
          FlowSettings.inOrder(source.withFallbackOrigin(recording.origin()).parse(), cellSize);
      try (Replay replay =
          Replay.of(recording, settings, job, each -> list(each, rejectedFile), err)) {
        if (replay.summary().used() == 0) {
          SummaryText.print(replay.summary(), err);
          throw new UnusableInputException("the input holds no usable pose");
        }
        replay.events().forEach(events::write);
        if (summaryFile != null) {
          SummaryJson.write(replay.summary(), summaryFile.stream());
        }
        if (reportFile != null) {
          reportFile.writer().write(report(replay, recording, settings.scene()));
        }
        events.commit();
        Stream.of(summaryFile, reportFile, rejectedFile)
            .filter(Objects::nonNull)
            .forEach(AtomicFile::commit);
        SummaryText.print(replay.summary(), err);
        return failOptions.judge(replay.summary(), err);
      }
    }
  }

  private void refuseClashingOutputs() {
    Path events = out == null || out.equals("-") ? null : Path.of(out);
    Set<Path> taken = new HashSet<>();
    for (Path path :
        Stream.of(events, summaryPath, reportPath, rejectedPath)
            .filter(Objects::nonNull)
            .toList()) {
      input.refuseAsOutput(path);
      if (!taken.add(path.toAbsolutePath().normalize())) {
        throw new UnusableInputException(path + " is named for two outputs");
      }
    }
  }

  private String report(Replay replay, Recording recording, Scene scene) {
    Report report = new Report(selection.selection());
    replay.events().forEach(report::add);
    return report.ofReplay(
        input.names(), scene, replay.summary(), Replay.admitted(recording, scene, () -> {}));
  }

  private static @Nullable AtomicFile createIfNamed(@Nullable Path path) {
    return path == null ? null : AtomicFile.create(path);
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
