package io.nearmiss.app.report;

import static io.nearmiss.core.text.Counts.count;

import io.nearmiss.app.command.Selection;
import io.nearmiss.app.command.SelectionOptions;
import io.nearmiss.app.history.TopicHistory;
import io.nearmiss.app.output.EncounterGeoJson;
import io.nearmiss.app.output.EventFiles;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.scene.SceneSource;
import io.nearmiss.core.text.Micros;
import io.nearmiss.core.text.Printable;
import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.formats.write.AtomicFile;
import io.nearmiss.job.kafka.KafkaConnection;
import io.nearmiss.job.kafka.KafkaOptions;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "report",
    description = "Writes an incident report, one HTML file, from Kafka or from stored events.",
    footer = {
      "",
      "Examples:",
      "  nearmiss report events.jsonl status.jsonl --scene warehouse.yaml --out report.html",
      "  nearmiss report --kafka localhost:9092 --from 2026-03-02T06:00 --to 2026-03-02T14:00 \\",
      "    --time-zone Europe/Berlin --out early-shift.html"
    })
public final class ReportCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(
      paramLabel = "FILE",
      description =
          "Events as JSON Lines, CSV or Avro, and statuses as JSON Lines. Those that repeat count once.")
  private List<Path> files = new ArrayList<>();

  @Option(
      names = "--out",
      paramLabel = "FILE",
      required = true,
      description = "The HTML file, or a .geojson file for a point an encounter.")
  private Path out;

  @Option(
      names = "--scene",
      paramLabel = "FILE",
      description = "Draw this scene's obstacles and zones on the maps.")
  private @Nullable Path sceneFile;

  @Mixin private SelectionOptions selectionOptions;
  @Mixin private KafkaOptions kafkaOptions;

  @Override
  public Integer call() throws IOException {
    if (files.isEmpty() && !kafkaOptions.isGiven()) {
      throw new UnusableInputException("give files of events, or --kafka to read the topics");
    }
    Scene scene = sceneFile == null ? null : SceneSource.read(sceneFile).parse();
    Selection selection = selection();
    Report report = new Report(selection);
    List<String> sources = new ArrayList<>(files.stream().map(Path::toString).toList());
    try (AtomicFile written = AtomicFile.create(out)) {
      for (Path file : files) {
        EventFiles.read(file, report::add, report::add);
        if (Files.isRegularFile(out) && Files.isSameFile(file, out)) {
          throw new UnusableInputException("--out would overwrite the events in " + file);
        }
      }
      if (kafkaOptions.isGiven()) {
        KafkaConnection kafka = kafkaOptions.connect();
        read(
            kafka,
            kafka.topics().events(),
            value -> report.add(kafka.decodeEvent(value)),
            selection,
            report);
        report.readAt(Instant.now());
        read(
            kafka,
            kafka.topics().status(),
            value -> report.add(kafka.decodeStatus(value)),
            selection,
            report);
        sources.addAll(List.of(kafka.topics().events(), kafka.topics().status()));
      }
      ReportPage page = report.ofEvents(sources, scene);
      if (EncounterGeoJson.isNamedBy(out.toString())) {
        EncounterGeoJson.write(page.incidents(), written.writer());
      } else {
        written.writer().write(page.html().toString());
      }
      written.commit();
      announce(page);
    }
    return 0;
  }

  /** The rest of a shift that is still under way is no outage, so such a period is left open. */
  private Selection selection() {
    Selection asked = selectionOptions.selection();
    return kafkaOptions.isGiven() && asked.to() > Micros.of(Instant.now())
        ? new Selection(asked.from(), Long.MAX_VALUE, asked.bodies(), asked.zone())
        : asked;
  }

  /** A count of encounters alone would make a monitor that was down look like a quiet shift. */
  private void announce(ReportPage page) {
    PrintWriter err = spec.commandLine().getErr();
    CoverageSection coverage = page.coverage();
    coverage.cautions().forEach(sentence -> err.println("warning: " + Printable.of(sentence)));
    err.printf(
        "Wrote %s: %s. Unwatched: %s (%s).%n",
        Printable.of(out.toString()),
        count(page.incidents().size(), "encounter", "encounters"),
        coverage.headline(),
        coverage.note());
  }

  /** Nobody can take a bad record out of a topic, so it is noted and does not stop the report. */
  private void read(
      KafkaConnection kafka,
      String topic,
      Consumer<byte[]> take,
      Selection selection,
      Report report) {
    AtomicLong unreadable = new AtomicLong();
    AtomicReference<String> firstFault = new AtomicReference<>();
    OptionalLong keptFrom =
        TopicHistory.read(
            kafka,
            topic,
            record -> {
              try {
                take.accept(record.value());
              } catch (UnusableInputException e) {
                unreadable.incrementAndGet();
                firstFault.compareAndSet(null, e.getMessage());
              }
            });
    if (unreadable.get() > 0) {
      caution(
          report,
          "%s of %s could not be read: %s."
              .formatted(count(unreadable.get(), "record", "records"), topic, firstFault.get()));
    }
    if (keptFrom.isPresent() && keptFrom.getAsLong() * 1_000 > selection.from()) {
      caution(
          report,
          "Kafka no longer holds all that was written to %s before %s."
              .formatted(
                  topic,
                  Printable.time(Instant.ofEpochMilli(keptFrom.getAsLong()), selection.zone())));
    }
  }

  private void caution(Report report, String sentence) {
    report.caution(sentence);
    spec.commandLine().getErr().println("warning: " + Printable.of(sentence));
  }
}
