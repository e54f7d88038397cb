package io.nearmiss.app.report;

import static io.nearmiss.core.text.Counts.count;

import io.nearmiss.app.output.EventFiles;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.scene.SceneSource;
import io.nearmiss.core.text.Printable;
import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.formats.write.AtomicFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "report",
    description = "Writes an incident report, one HTML file, from stored events.",
    footer = {
      "",
      "Example:",
      "  nearmiss report events.jsonl --scene warehouse.yaml --out report.html"
    })
public final class ReportCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(
      paramLabel = "EVENTS",
      arity = "1..*",
      description = "Events as JSON Lines, CSV or Avro. Those that repeat count once.")
  private List<Path> files;

  @Option(names = "--out", paramLabel = "FILE", required = true, description = "The HTML file.")
  private Path out;

  @Option(
      names = "--scene",
      paramLabel = "FILE",
      description = "Draw this scene's obstacles and zones on the maps.")
  private @Nullable Path sceneFile;

  @Override
  public Integer call() throws IOException {
    Scene scene = sceneFile == null ? null : SceneSource.read(sceneFile).parse();
    Report report = new Report();
    try (AtomicFile page = AtomicFile.create(out)) {
      for (Path file : files) {
        EventFiles.read(file, report::add, status -> {});
        if (Files.isRegularFile(out) && Files.isSameFile(file, out)) {
          throw new UnusableInputException("--out would overwrite the events in " + file);
        }
      }
      page.writer().write(report.ofEvents(files.stream().map(Path::toString).toList(), scene));
      page.commit();
    }
    spec.commandLine()
        .getErr()
        .printf(
            "Wrote %s: %s%n",
            Printable.of(out.toString()), count(report.encounters(), "encounter", "encounters"));
    return 0;
  }
}
