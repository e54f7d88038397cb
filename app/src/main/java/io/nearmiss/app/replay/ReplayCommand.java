package io.nearmiss.app.replay;

import io.nearmiss.app.command.SelectionOptions;
import io.nearmiss.app.output.EventOutput;
import io.nearmiss.app.summary.SummaryText;
import io.nearmiss.core.scene.SceneSource;
import io.nearmiss.formats.options.SceneOptions;
import io.nearmiss.formats.read.InputOptions;
import java.io.PrintWriter;
import java.time.ZoneId;
import java.util.concurrent.Callable;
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
      names = "--each",
      description =
          "Replay each file or bag as a run by itself. {run} in an output's name stands for the run's.")
  private boolean each;

  @Option(
      names = "--each-folder",
      description = "The same, but the files of one folder are one run.")
  private boolean eachFolder;

  @Mixin private OutputOptions outputs;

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

    PrintWriter out = spec.commandLine().getOut();
    SceneSource source = sceneOptions.source();
    boolean separate = each || eachFolder;
    try (ReplayJob job = new ReplayJob(parallelism)) {
      Replayer replayer =
          new Replayer(
              source,
              selection.selection(),
              cellSize,
              job,
              separate || outputs.runs != null,
              spec.commandLine().getErr());
      return separate
          ? new SeparateRuns(replayer, outputs, failOptions, out).replay(input, eachFolder)
          : replayTogether(replayer, out);
    }
  }

  private int replayTogether(Replayer replayer, PrintWriter out) throws Exception {
    OutputOptions.refuseClashes(outputs.names(), input);
    ZoneId zone = replayer.selection().zone();
    // The table of events gives way to CSV on standard output.
    boolean aside = outputs.events == null && "-".equals(outputs.runs);
    try (EventOutput events = EventOutput.open(outputs.events, aside ? replayer.err() : out, zone);
        RunTable runs = new RunTable(outputs.runs, out)) {
      Replayer.Result result = replayer.replay(input, outputs, events::write);
      events.commit();
      runs.add(RunRow.of(String.join(" ", input.names()), result, zone));
      runs.commit();
      SummaryText.print(result.summary(), replayer.err());
      return failOptions.judge(
          result.summary(), text -> replayer.err().println("nearmiss: " + text));
    }
  }
}
