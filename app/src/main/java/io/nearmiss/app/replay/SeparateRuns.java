package io.nearmiss.app.replay;

import io.nearmiss.app.command.ExitStatus;
import io.nearmiss.app.output.EventOutput;
import io.nearmiss.core.text.Printable;
import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.formats.read.InputOptions;
import io.nearmiss.formats.read.Run;
import io.nearmiss.schemas.Event;
import java.io.PrintWriter;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Replays runs one by one. A run that cannot be read gets its row, and the others go on. */
record SeparateRuns(
    Replayer replayer, OutputOptions outputs, FailOptions gates, PrintWriter stdout) {
  /** Returns the worst exit status of any run. */
  int replay(InputOptions input, boolean byFolder) throws Exception {
    List<Run> runs = input.runs(byFolder, replayer.err());
    checkOutputs(runs, input);
    int status = ExitStatus.DONE;
    try (RunTable table = new RunTable(outputs.runs, stdout);
        EventOutput shared = open(OutputOptions.isShared(outputs.events) ? outputs.events : null)) {
      for (Run run : runs) {
        status = Math.max(status, replayOne(run, shared, table));
      }
      if (shared != null) {
        shared.commit();
      }
      table.commit();
      table.print(outputs.names().anyMatch("-"::equals) ? replayer.err() : stdout);
    }
    return status;
  }

  private int replayOne(Run run, @Nullable EventOutput shared, RunTable table) throws Exception {
    OutputOptions files = outputs.forRun(run.name());
    String name = Printable.of(run.name());
    try (EventOutput own = open(files.events)) {
      Replayer.Result result =
          replayer.replay(
              run.input(),
              files,
              event -> {
                if (own != null) {
                  own.write(event);
                } else if (shared != null) {
                  shared.write(within(run, event));
                }
              });
      if (own != null) {
        own.commit();
      }
      table.add(RunRow.of(run.name(), result, replayer.selection().zone()));
      result
          .summary()
          .warnings()
          .forEach(text -> replayer.err().println("warning: " + name + ": " + Printable.of(text)));
      return gates.judge(
          result.summary(), text -> replayer.err().println("nearmiss: " + name + ": " + text));
    } catch (UnusableInputException e) {
      String why = String.valueOf(e.getMessage());
      ("nearmiss: " + name + " was not replayed: " + why)
          .lines()
          .map(Printable::of)
          .forEach(replayer.err()::println);
      table.add(RunRow.failed(run.name(), why));
      return ExitStatus.UNUSABLE;
    }
  }

  /** In one file, each run is a site of its own, and no two runs share an encounter's id. */
  private static Event within(Run run, Event event) {
    return Event.newBuilder(event)
        .setSite(event.getSite().isEmpty() ? run.name() : run.name() + "/" + event.getSite())
        .setEncounter(run.name() + "/" + event.getEncounter())
        .build();
  }

  private void checkOutputs(List<Run> runs, InputOptions input) {
    Stream.of(outputs.summary, outputs.report, outputs.rejected)
        .filter(OutputOptions::isShared)
        .findFirst()
        .ifPresent(
            name -> {
              throw new UnusableInputException(
                  name
                      + " can hold only one run; put {run} in its name for a file each, or use --runs");
            });
    Stream<String> own = runs.stream().flatMap(run -> outputs.forRun(run.name()).names());
    OutputOptions.refuseClashes(
        Stream.concat(outputs.names().filter(OutputOptions::isShared), own), input);
  }

  private @Nullable EventOutput open(@Nullable String name) {
    return name == null ? null : EventOutput.open(name, stdout);
  }
}
