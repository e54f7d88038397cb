package io.nearmiss.formats.read;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import io.nearmiss.formats.decode.Row;
import java.util.List;

/**
 * What parts a table's cells. A row whose quotes do more than enclose whole cells goes to the CSV
 * library by itself, so that a stray quote costs one row and not the rest of the file. The others
 * need only splitting.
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

  /** Splits a line into the row, unless a quote is escaped, padded, unpaired or within a cell. */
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
        int close = closingQuote(line, at, to);
        if (at > cell
            || close == to
            || (close + 1 < to && line[close + 1] != symbol)
            || (runs && close == at + 1)) {
          return false;
        }
        row.mark(at + 1, close);
        if (close + 1 == to) {
          return true;
        }
        at = close + 1;
        cell = at + 1;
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

  /** The end of the line if there is none. */
  private static int closingQuote(char[] line, int opening, int to) {
    int at = opening + 1;
    while (at < to && line[at] != QUOTE) {
      at++;
    }
    return at;
  }

  // The library's lenient parser is much the slower, so it is used only where it is needed.
  private static boolean isPadded(String text) {
    return text.contains(" \"") || text.contains("\" ");
  }
}
