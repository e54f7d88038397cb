package io.nearmiss.app.output;

import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.formats.json.RecordJson;
import io.nearmiss.formats.write.AtomicFile;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.WireFormat;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.specific.SpecificDatumWriter;
import org.jspecify.annotations.Nullable;

/** Where {@code --out} sends events. A file appears only on {@link #commit}. */
public final class EventOutput implements Closeable {
  private interface Format {
    EventWriter writerTo(AtomicFile file) throws IOException;
  }

  private final EventWriter writer;
  private final PrintWriter stdout;
  private final @Nullable AtomicFile file;

  private EventOutput(EventWriter writer, PrintWriter stdout, @Nullable AtomicFile file) {
    this.writer = writer;
    this.stdout = stdout;
    this.file = file;
  }

  /**
   * Opens the output.
   *
   * @param out null for a table on standard output, "-" for JSON Lines there, or else a file whose
   *     extension gives the format
   * @param zone of the table's times
   */
  public static EventOutput open(@Nullable String out, PrintWriter stdout, ZoneId zone) {
    if (out == null || out.equals("-")) {
      return new EventOutput(
          out == null ? new EventTable(stdout, zone) : lines(stdout), stdout, null);
    }
    Format format = formatOf(out);
    AtomicFile file = AtomicFile.create(Path.of(out));
    try {
      return new EventOutput(format.writerTo(file), stdout, file);
    } catch (IOException e) {
      file.close();
      throw file.fault(e);
    }
  }

  /** The same, with a table in UTC. */
  public static EventOutput open(@Nullable String out, PrintWriter stdout) {
    return open(out, stdout, ZoneOffset.UTC);
  }

  public void write(Event event) {
    try {
      writer.write(event);
    } catch (IOException e) {
      throw fault(e);
    }
  }

  public void commit() {
    try {
      writer.finish();
    } catch (IOException e) {
      throw fault(e);
    }
    if (file != null) {
      file.commit();
    }
    stdout.flush();
  }

  @Override
  public void close() {
    if (file != null) {
      file.close();
    }
  }

  private UncheckedIOException fault(IOException cause) {
    return file == null ? new UncheckedIOException(cause) : file.fault(cause);
  }

  private static Format formatOf(String out) {
    return switch (out.substring(out.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT)) {
      case "jsonl", "ndjson" -> file -> lines(file.writer());
      case "csv" -> file -> new EventCsv(file.writer());
      case "avro" -> file -> avro(file.stream());
      case "geojson" -> file -> new EncounterGeoJson(file.writer());
      default ->
          throw new UnusableInputException(
              "--out "
                  + out
                  + ": end the name with .jsonl, .csv, .avro or .geojson, or give - for JSON Lines"
                  + " on standard output");
    };
  }

  private static EventWriter lines(Writer out) {
    return event -> out.write(RecordJson.write(event) + "\n");
  }

  private static EventWriter avro(OutputStream out) throws IOException {
    DataFileWriter<Event> container =
        new DataFileWriter<>(new SpecificDatumWriter<>(Event.class))
            .setCodec(CodecFactory.deflateCodec(1))
            .create(WireFormat.EVENTS.schema(), out);
    return new EventWriter() {
      @Override
      public void write(Event event) throws IOException {
        container.append(event);
      }

      @Override
      public void finish() throws IOException {
        container.flush();
      }
    };
  }
}
