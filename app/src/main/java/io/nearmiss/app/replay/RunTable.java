package io.nearmiss.app.replay;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import io.nearmiss.core.text.Printable;
import io.nearmiss.formats.write.AtomicFile;
import java.io.Closeable;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of a replay's runs, for {@code --runs} and for the terminal. */
final class RunTable implements Closeable {
  private final List<RunRow> rows = new ArrayList<>();
  private final @Nullable AtomicFile file;
  private final @Nullable Writer csv;

  /** The CSV goes to a file, to standard output for "-", or with no name nowhere. */
  RunTable(@Nullable String name, PrintWriter stdout) {
    file = name == null || name.equals("-") ? null : AtomicFile.create(Path.of(name));
    csv = file != null ? file.writer() : name == null ? null : stdout;
  }

  void add(RunRow row) {
    rows.add(row);
  }

  void commit() throws IOException {
    if (csv != null) {
      CsvWriter writer = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(csv);
      writer.writeRecord(RunRow.COLUMNS);
      rows.forEach(row -> writer.writeRecord(row.cells()));
      writer.flush();
    }
    if (file != null) {
      file.commit();
    }
  }

  void print(PrintWriter out) {
    List<List<String>> lines =
        Stream.concat(Stream.of(RunRow.HEADINGS), rows.stream().map(RunRow::shown))
            .map(line -> line.stream().map(Printable::of).toList())
            .toList();
    String format =
        IntStream.range(0, RunRow.HEADINGS.size() - 1)
            .mapToObj(
                i ->
                    (i == 0 ? "%-" : "%")
                        + lines.stream().mapToInt(line -> line.get(i).length()).max().orElseThrow()
                        + "s")
            .collect(Collectors.joining("  ", "", "  %s"));
    lines.forEach(line -> out.println(format.formatted(line.toArray()).stripTrailing()));
  }

  @Override
  public void close() {
    if (file != null) {
      file.close();
    }
  }
}
