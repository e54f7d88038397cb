package io.nearmiss.formats.write;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.formats.json.JsonFaults;
import io.nearmiss.formats.json.RecordJson;
import io.nearmiss.schemas.Event;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Reads back the files that {@link EventOutput} writes. */
public final class EventFiles {
  private static final int PEEKED_BYTES = 64;

  private EventFiles() {}

  /**
   * Passes on each event. The content gives the format, whatever the name.
   *
   * @throws UnusableInputException naming the file and line of the first fault
   */
  public static void read(Path file, Consumer<Event> out) {
    try (InputStream bytes = new BufferedInputStream(Files.newInputStream(file))) {
      bytes.mark(PEEKED_BYTES);
      byte[] first = bytes.readNBytes(PEEKED_BYTES);
      bytes.reset();
      String start = new String(first, StandardCharsets.UTF_8).replace("\ufeff", "").strip();
      if (AvroContainer.recognises(first)) {
        readAvro(bytes, out);
      } else if (start.startsWith("{")) {
        readLines(bytes, out);
      } else {
        readCsv(bytes, out);
      }
    } catch (NoSuchFileException e) {
      throw new UnusableInputException(file + ": no such file", e);
    } catch (IOException | UnusableInputException e) {
      throw new UnusableInputException(file + ": " + e.getMessage(), e);
    }
  }

  private static void readAvro(InputStream bytes, Consumer<Event> out) throws IOException {
    if (!AvroContainer.read(bytes, Event.class, (event, number) -> out.accept(event))) {
      throw new UnusableInputException("it is cut short or damaged");
    }
  }

  private static void readLines(InputStream bytes, Consumer<Event> out) throws IOException {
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
          out.accept(onLine(number, () -> RecordJson.readEvent(tree)));
        } catch (JsonProcessingException e) {
          throw new UnusableInputException("line " + number + ": " + JsonFaults.explain(e), e);
        }
      }
    }
  }

  private static void readCsv(InputStream bytes, Consumer<Event> out) throws IOException {
    try (var rows = CsvReader.builder().detectBomHeader(true).ofNamedCsvRecord(bytes)) {
      for (NamedCsvRecord row : rows) {
        if (!row.getHeader().contains("encounter")) {
          throw new UnusableInputException("it holds no events; give a file that --out wrote");
        }
        out.accept(onLine(row.getStartingLineNumber(), () -> EventCsv.read(row.getFieldsAsMap())));
      }
    } catch (CsvParseException e) {
      Throwable cause = e.getCause() == null ? e : e.getCause();
      throw new UnusableInputException("it is not CSV of events: " + cause.getMessage(), e);
    }
  }

  private static Event onLine(long line, Supplier<Event> reader) {
    try {
      return reader.get();
    } catch (UnusableInputException e) {
      throw new UnusableInputException("line " + line + ": " + e.getMessage(), e);
    }
  }
}
