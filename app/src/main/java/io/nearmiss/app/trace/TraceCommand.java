package io.nearmiss.app.trace;

import static io.nearmiss.core.text.Counts.count;

import io.nearmiss.app.command.ExitStatus;
import io.nearmiss.app.command.SelectionOptions;
import io.nearmiss.app.command.SkippedRecords;
import io.nearmiss.app.trace.PairSeries.Sample;
import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.pose.Unusable;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.scene.SceneSource;
import io.nearmiss.core.text.Micros;
import io.nearmiss.core.text.Printable;
import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.formats.options.SceneOptions;
import io.nearmiss.formats.read.InputOptions;
import io.nearmiss.formats.read.Recording;
import io.nearmiss.formats.write.AtomicFile;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "trace",
    description =
        "Writes one pair's distance, threshold, closing speed and time to contact over time.",
    footer = {
      "",
      "Example:",
      "  nearmiss trace shift.csv --scene site.yaml --pair amr-1,tag-7 --out pair.csv"
    })
public final class TraceCommand implements Callable<Integer> {
  private static final int IDS_SHOWN = 8;

  @Spec private CommandSpec spec;

  @Option(
      names = "--pair",
      required = true,
      paramLabel = "A,B",
      description =
          "Two bodies, or a body and an obstacle. If an id holds a comma, give the flag twice.")
  private List<String> pair = new ArrayList<>();

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description = "A .csv file, or - for standard output (the default).")
  private String out = "-";

  @Mixin private SceneOptions sceneOptions;
  @Mixin private SelectionOptions selection;
  @Mixin private InputOptions input;

  @Override
  public Integer call() throws IOException {
    PrintWriter err = spec.commandLine().getErr();
    SceneSource source = sceneOptions.source();
    List<String> ids = bodyFirst(source.parse());
    try (AtomicFile file = createOutput();
        Recording recording = input.openFor(source.parse(), selection.selection()::has, err)) {
      Scene scene = source.withFallbackOrigin(recording.origin()).parse();
      survey(recording, scene, ids, err);
      TraceCsv csv = new TraceCsv(file == null ? spec.commandLine().getOut() : file.writer());
      new PairSeries(scene, csv).play(recording.admitted(scene), ids.get(0), ids.get(1));
      Sample closest = csv.closest;
      if (closest == null) {
        throw new UnusableInputException(
            "'%s' and '%s' were never on one site at one time".formatted(ids.get(0), ids.get(1)));
      }
      csv.flush();
      if (file != null) {
        file.commit();
      }
      err.printf(
          Locale.ROOT,
          "Wrote %s%s; closest %.3f m at %s%n",
          count(csv.rows, "moment", "moments"),
          csv.gaps == 0 ? "" : " and " + count(csv.gaps, "unwatched gap", "unwatched gaps"),
          closest.distance(),
          Printable.time(Micros.toInstant(closest.time()), selection.selection().zone()));
    }
    return ExitStatus.DONE;
  }

  private List<String> bodyFirst(Scene scene) {
    List<String> ids =
        pair.size() == 1 ? Stream.of(pair.get(0).split(",", -1)).map(String::strip).toList() : pair;
    if (ids.size() != 2
        || ids.get(0).equals(ids.get(1))
        || ids.stream().allMatch(scene::hasObstacle)) {
      throw new UnusableInputException(
          "--pair takes two bodies, or a body and an obstacle, as in --pair amr-1,tag-7");
    }
    return scene.hasObstacle(ids.get(0)) ? List.of(ids.get(1), ids.get(0)) : ids;
  }

  private @Nullable AtomicFile createOutput() {
    if (out.equals("-")) {
      return null;
    }
    if (!out.toLowerCase(Locale.ROOT).endsWith(".csv")) {
      throw new UnusableInputException(
          "--out " + out + ": end the name with .csv, or give - for standard output");
    }
    input.refuseAsOutput(Path.of(out));
    return AtomicFile.create(Path.of(out));
  }

  /** Tells of the records that the series will lack, and refuses an id that has no pose. */
  private static void survey(Recording recording, Scene scene, List<String> ids, PrintWriter err) {
    Set<String> missing = new TreeSet<>(ids);
    missing.removeIf(scene::hasObstacle);
    Set<String> some = new TreeSet<>();
    SkippedRecords skipped = new SkippedRecords(err);
    recording
        .admitted(scene)
        .forEachRemaining(
            reading -> {
              if (reading instanceof ReceivedPose pose) {
                missing.remove(pose.body());
                if (some.size() < IDS_SHOWN) {
                  some.add(pose.body());
                }
              } else if (reading instanceof Unusable fault
                  && (fault.body() == null || ids.contains(fault.body()))) {
                skipped.add(fault);
              }
            });
    if (!missing.isEmpty()) {
      throw new UnusableInputException(
          "--pair: '%s' has no usable pose, and is no obstacle%s"
              .formatted(
                  missing.iterator().next(),
                  some.isEmpty() ? "" : "; the ids include " + String.join(", ", some)));
    }
  }
}
