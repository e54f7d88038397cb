package io.nearmiss.app.output;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import de.siegmar.fastcsv.reader.NamedCsvRecordHandler;
import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.formats.json.JsonFaults;
import io.nearmiss.formats.json.RecordJson;
import io.nearmiss.formats.write.AvroContainer;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.Status;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Reads back the files that {@link EventOutput} and the {@code events} command write. */
public final class EventFiles {
  private static final int PEEKED_BYTES = 64;

  private EventFiles() {}

  /**
   * Passes on each event, and each status that JSON Lines hold. The content gives the format,
   * whatever the name.
   *
   * @throws UnusableInputException naming the file and line of the first fault
   */
  public static void read(Path file, Consumer<Event> out, Consumer<Status> statuses) {
    try (InputStream bytes = new BufferedInputStream(Files.newInputStream(file))) {
      bytes.mark(PEEKED_BYTES);
      byte[] first = bytes.readNBytes(PEEKED_BYTES);
      bytes.reset();
      String start = new String(first, StandardCharsets.UTF_8).replace("\ufeff", "").strip();
      if (AvroContainer.recognises(first)) {
        readAvro(bytes, out);
      } else if (start.startsWith("{")) {
        readLines(bytes, out, statuses);
      } else {
        readCsv(bytes, out);
      }
    } catch (NoSuchFileException e) {
      throw new UnusableInputException(file + ": no such file", e);
    } catch (IOException | UnusableInputException e) {
      throw new UnusableInputException(file + ": " + e.getMessage(), e);
    }
  }

  /** The same, for a caller that has no use for statuses. */
  public static void read(Path file, Consumer<Event> out) {
    read(file, out, status -> {});
  }

  private static void readAvro(InputStream bytes, Consumer<Event> out) throws IOException {
    if (!AvroContainer.read(bytes, Event.class, (event, number) -> out.accept(event))) {
      throw new UnusableInputException("it is cut short or damaged");
    }
  }

  private static void readLines(InputStream bytes, Consumer<Event> out, Consumer<Status> statuses)
      throws IOException {
    ObjectMapper json =
        new ObjectMapper()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
    BufferedReader lines = new BufferedReader(new InputStreamReader(bytes, StandardCharsets.UTF_8));
    long number = 0;
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      if (number++ == 0 && line.startsWith("\ufeff")) {
        line = line.substring(1);
      }
      if (!line.isBlank()) {
        try {
          var tree = json.readTree(line);
          if (isStatus(tree)) {
            statuses.accept(onLine(number, () -> RecordJson.readStatus(tree)));
          } else {
            out.accept(onLine(number, () -> RecordJson.readEvent(tree)));
          }
        } catch (JsonProcessingException e) {
          throw new UnusableInputException("line " + number + ": " + JsonFaults.explain(e), e);
        }
      }
    }
  }

  /** Every status is written with these fields, and no event, pose or rejection has them all. */
  private static boolean isStatus(JsonNode record) {
    return record.has("type") && record.has("time") && record.has("detail");
  }

  private static void readCsv(InputStream bytes, Consumer<Event> out) throws IOException {
    var header = NamedCsvRecordHandler.builder().returnHeader(true).build();
    try (var rows = CsvReader.builder().detectBomHeader(true).build(header, bytes)) {
      boolean first = true;
      for (NamedCsvRecord row : rows) {
        if (!first) {
          out.accept(
              onLine(row.getStartingLineNumber(), () -> EventCsv.read(row.getFieldsAsMap())));
        } else if (!row.getFields().containsAll(List.of("encounter", "seq", "type"))) {
          throw new UnusableInputException("it holds no events; give a file that --out wrote");
        }
        first = false;
      }
    } catch (CsvParseException e) {
      Throwable cause = e.getCause() == null ? e : e.getCause();
      throw new UnusableInputException("it is not CSV of events: " + cause.getMessage(), e);
    }
  }

  private static <T> T onLine(long line, Supplier<T> reader) {
    try {
      return reader.get();
    } catch (UnusableInputException e) {
      throw new UnusableInputException("line " + line + ": " + e.getMessage(), e);
    }
  }
}
