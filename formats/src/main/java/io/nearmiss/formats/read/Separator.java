package io.nearmiss.formats.read;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import io.nearmiss.formats.decode.Row;
import java.util.List;

/**
 * What parts a table's cells. Rows with quotes go to the CSV library one at a time, so that a stray
 * quote costs one row and not the rest of the file; the others need only splitting.
 */
enum Separator {
  TAB('\t', "tabs"),
  SEMICOLON(';', "semicolons"),
  BAR('|', "bars"),
  COMMA(',', "commas"),
  /** Any run of spaces and tabs. */
  SPACES(' ', "spaces");

  private static final char QUOTE = '"';

  final char symbol;
  final String plural;

  Separator(char symbol, String plural) {
    this.symbol = symbol;
    this.plural = plural;
  }

  /** The cells of a line, or none if its quotes are wrong. */
  List<String> cells(String line) {
    Row row = new Row();
    return splitPlain(line.toCharArray(), 0, line.length(), row) || splitQuoted(line, row)
        ? row.texts()
        : List.of();
  }

  /** Splits a line into the row, unless it holds a quote. */
  boolean splitPlain(char[] line, int from, int to, Row row) {
    row.view(line);
    boolean runs = this == SPACES;
    int cell = from;
    for (int at = from; at < to; at++) {
      char c = line[at];
      if (c == symbol || (runs && c == '\t')) {
        if (!runs || at > cell) {
          row.mark(cell, at);
        }
        cell = at + 1;
      } else if (c == QUOTE) {
        return false;
      }
    }
    if (!runs || to > cell) {
      row.mark(cell, to);
    }
    return true;
  }

  /** Splits text into the row, unless it is not exactly one well-quoted record. */
  boolean splitQuoted(String text, Row row) {
    row.clear();
    List<CsvRecord> records;
    try {
      records =
          CsvReader.builder()
              .fieldSeparator(symbol)
              .trimWhitespacesAroundQuotes(this != SPACES && isPadded(text))
              .ofCsvRecord(this == SPACES ? text.replace('\t', ' ') : text)
              .stream()
              .toList();
    } catch (CsvParseException e) {
      return false;
    }
    if (records.size() != 1) {
      return false;
    }
    for (String cell : records.get(0).getFields()) {
      if (this != SPACES || !cell.isEmpty()) {
        row.add(cell);
      }
    }
    return true;
  }

  static boolean hasUnpairedQuote(String text) {
    return text.chars().filter(c -> c == QUOTE).count() % 2 == 1;
  }

  // The library's lenient parser is much the slower, so it is used only where it is needed.
  private static boolean isPadded(String text) {
    return text.contains(" \"") || text.contains("\" ");
  }
}
