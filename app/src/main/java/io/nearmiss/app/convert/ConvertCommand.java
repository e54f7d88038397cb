package io.nearmiss.app.convert;

import static io.nearmiss.core.text.Counts.count;

import io.nearmiss.app.command.ExitStatus;
import io.nearmiss.app.command.OriginOption;
import io.nearmiss.app.command.SelectionOptions;
import io.nearmiss.app.command.SkippedRecords;
import io.nearmiss.app.output.PoseOutput;
import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.pose.Unusable;
import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.formats.progress.Progress;
import io.nearmiss.formats.read.InputOptions;
import io.nearmiss.formats.read.Recording;
import io.nearmiss.schemas.RejectionReason;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "convert",
    description = "Writes the poses of recordings as nearmiss understood them, in time order.",
    footer = {"", "Example:", "  nearmiss convert shift.mcap --out poses.csv"})
public final class ConvertCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private InputOptions input;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "FILE",
      description = "A .csv, .jsonl or .avro file, or - for CSV on standard output.")
  private String out = "";

  @Mixin private OriginOption scene;
  @Mixin private SelectionOptions selection;

  @Override
  public Integer call() {
    PrintWriter err = spec.commandLine().getErr();
    input.refuseAsOutput(out.equals("-") ? null : Path.of(out));
    SkippedRecords skipped = new SkippedRecords(err);
    long written = 0;
    try (PoseOutput output = PoseOutput.open(out, spec.commandLine().getOut());
        Recording recording = input.open(scene.origin(), selection.selection()::has, err);
        Progress progress = new Progress("Writing", recording.size(), err)) {
      for (Iterator<Reading> readings = recording.readings();
          readings.hasNext() && output.isOpen(); ) {
        Reading reading = requireFinite(readings.next());
        if (reading instanceof ReceivedPose pose) {
          output.write(pose);
          written++;
        } else {
          skipped.add((Unusable) reading);
        }
        progress.advance(1);
      }
      if (written == 0) {
        throw new UnusableInputException("the input holds no usable pose");
      }
      output.commit();
    }
    if (!spec.commandLine().getOut().checkError()) {
      err.println("Wrote " + count(written, "pose", "poses") + skipped.endOfSentence());
    }
    return ExitStatus.DONE;
  }

  private static Reading requireFinite(Reading reading) {
    return reading instanceof ReceivedPose p
            && !Double.isFinite(p.x() + p.y() + p.z() + p.qx() + p.qy() + p.qz() + p.qw())
        ? p.reject(RejectionReason.NOT_FINITE, "its position or orientation is not finite")
        : reading;
  }
}
