package io.nearmiss.app.check;

import io.nearmiss.app.command.ExitStatus;
import io.nearmiss.app.command.SelectionOptions;
import io.nearmiss.app.replay.ReplayJob;
import io.nearmiss.app.replay.ReplayListener;
import io.nearmiss.app.report.SitePicture;
import io.nearmiss.app.summary.Summarizer;
import io.nearmiss.app.summary.Summary;
import io.nearmiss.app.summary.SummaryText;
import io.nearmiss.core.pose.Admission;
import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.scene.SceneSource;
import io.nearmiss.core.stage.FlowSettings;
import io.nearmiss.core.text.Printable;
import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.core.track.PresenceInterval;
import io.nearmiss.formats.progress.Progress;
import io.nearmiss.formats.read.InputOptions;
import io.nearmiss.formats.read.Recording;
import io.nearmiss.formats.write.AtomicFile;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.Rejection;
import io.nearmiss.schemas.Status;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.Iterator;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "check",
    description =
        "Says what a scene watches and, given recordings, which settings their poses call for.",
    customSynopsis = "nearmiss check [OPTIONS] SCENE [FILE...]",
    modelTransformer = CheckCommand.OptionalRecordings.class,
    footer = {
      "",
      "Example:",
      "  nearmiss check examples/warehouse.yaml examples/warehouse.csv --picture floor.svg"
    })
public final class CheckCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(index = "0", paramLabel = "SCENE", description = "The scene (YAML).")
  private Path sceneFile = Path.of("");

  @Option(
      names = "--picture",
      paramLabel = "FILE",
      description = "Draw the floor, with the recordings' paths, as SVG.")
  private @Nullable Path picturePath;

  @Mixin private SelectionOptions selection;
  @Mixin private InputOptions input;

  @Override
  public Integer call() throws Exception {
    PrintWriter out = spec.commandLine().getOut();
    PrintWriter err = spec.commandLine().getErr();
    if (picturePath != null && !picturePath.toString().toLowerCase(Locale.ROOT).endsWith(".svg")) {
      throw new UnusableInputException("--picture writes SVG, so its name must end in .svg");
    }
    SceneSource source = SceneSource.read(sceneFile);
    Scene scene = source.parse();
    scene.warnings().forEach(warning -> err.println("warning: " + warning));
    try (AtomicFile file = picturePath == null ? null : AtomicFile.create(picturePath);
        Recording recording =
            input.names().isEmpty()
                ? null
                : input.openFor(scene, selection.selection()::has, err)) {
      SceneOverview.lines(scene).forEach(line -> out.println(Printable.of(line)));
      out.flush();
      SitePicture picture = new SitePicture(scene);
      if (recording != null) {
        checkRecording(recording, source.withFallbackOrigin(recording.origin()).parse(), picture);
      }
      if (file != null) {
        file.writer()
            .write(
                picture.svg(
                    () -> recording == null ? Collections.emptyIterator() : recording.readings()));
        file.commit();
      }
    }
    return ExitStatus.DONE;
  }

  private void checkRecording(Recording recording, Scene scene, SitePicture picture)
      throws Exception {
    PrintWriter out = spec.commandLine().getOut();
    FleetMeasures fleet = new FleetMeasures(scene);
    Summarizer summarizer = new Summarizer(scene);
    Admission admission = new Admission(scene);
    try (Progress progress =
        new Progress("Replaying", recording.size(), spec.commandLine().getErr())) {
      Iterator<Reading> readings = recording.readings();
      Iterator<Reading> admitted =
          Stream.generate(readings::next)
              .limit(recording.size())
              .map(
                  reading -> {
                    Reading judged = admission.admit(reading);
                    fleet.add(judged);
                    progress.advance(1);
                    return judged;
                  })
              .iterator();
      ReplayJob.run(
          admitted,
          FlowSettings.inOrder(scene, null),
          1,
          Duration.ZERO,
          new Findings(summarizer, picture));
    }
    Summary summary = summarizer.summary();
    fleet.lines().forEach(line -> out.println(Printable.of(line)));
    out.println();
    out.println("What nearmiss replay finds with this scene:");
    SummaryText.print(summary, out);
    if (summary.used() == 0) {
      throw new UnusableInputException("the input holds no usable pose");
    }
  }

  private record Findings(Summarizer summarizer, SitePicture picture) implements ReplayListener {
    @Override
    public void event(Event event) {
      summarizer.add(event);
      picture.add(event);
    }

    @Override
    public void status(Status status) {
      summarizer.add(status);
    }

    @Override
    public void rejection(Rejection rejection) {
      summarizer.add(rejection);
    }

    @Override
    public void presence(PresenceInterval presence) {
      summarizer.add(presence);
    }
  }

  /**
   * The recordings are every other command's only parameter. Here they follow the scene, if at all.
   */
  static final class OptionalRecordings implements IModelTransformer {
    @Override
    public CommandSpec transform(CommandSpec command) {
      PositionalParamSpec files =
          command.positionalParameters().stream()
              .filter(PositionalParamSpec::isMultiValue)
              .findFirst()
              .orElseThrow();
      return command
          .remove(files)
          .addPositional(files.toBuilder().index("1..*").arity("0..*").required(false).build());
    }
  }
}
