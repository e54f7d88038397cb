package io.nearmiss.formats.read;

import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.pose.RecordSource;
import io.nearmiss.core.pose.Unusable;
import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.formats.decode.Columns;
import io.nearmiss.formats.decode.DecimalMark;
import io.nearmiss.formats.decode.PoseContext;
import io.nearmiss.formats.decode.Row;
import io.nearmiss.formats.decode.RowLayout;
import io.nearmiss.formats.read.Lines.Line;
import io.nearmiss.schemas.RejectionReason;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Reads a table of poses. */
final class TablePoses {
  private static final int SAMPLED_LINES = 300;
  private static final int MOST_LINES_IN_A_CELL = 50;
  private static final List<String> TUM = List.of("time", "x", "y", "z", "qx", "qy", "qz", "qw");
  private static final List<String> EUROC = List.of("time", "x", "y", "z", "qw", "qx", "qy", "qz");

  private static final List<String> ROS_POSE = List.of("x", "y", "z", "qx", "qy", "qz", "qw");

  private final Lines lines;
  private final List<Reading> readings = new ArrayList<>();

  /** No line up to this one is a row, whatever numbers it holds. */
  private final long lastHeaderLine;

  private final String file;
  private final BooleanSupplier cutShort;
  private final Row row = new Row();
  private final TableSample sample;
  private final TableHeader header;
  private final PoseContext context;
  private final RowLayout poses;
  private final int widest;
  private final int narrowest;
  private final boolean namedByFlag;
  private String format;
  private int titleLines;

  /**
   * Works out the table's layout from its first lines.
   *
   * @param flagNames what {@code --columns} says, or none
   * @param cutShort whether the text is known to have ended early
   */
  TablePoses(
      Lines lines, String file, List<String> flagNames, PoseContext given, BooleanSupplier cutShort)
      throws IOException {
    this.cutShort = cutShort;
    this.lines = lines;
    this.file = file;
    List<Line> first = lines.peek(SAMPLED_LINES);
    sample = new TableSample(first);
    if (sample.rows.isEmpty()) {
      throw new UnusableInputException(
          "it holds no poses: no row with two numbers parted by commas, semicolons, tabs or spaces"
              + (first.size() == SAMPLED_LINES ? " in its first " + SAMPLED_LINES + " lines" : ""));
    }
    header = TableHeader.find(first, sample, given);
    format = "a table with " + sample.separator.plural;
    namedByFlag = !flagNames.isEmpty();
    StackedHeader stacked =
        namedByFlag ? null : StackedHeader.find(first, header, sample.separator);
    lastHeaderLine = stacked == null ? 0 : header.lastLine();
    RowLayout columns =
        stacked == null
            ? RowLayout.of(namedByFlag ? flagNames : ownNames(given), header.names(), given)
            : RowLayout.of(stacked.namesByBody(), given);
    PoseContext turned = stacked == null ? given : given.with(stacked.axes());
    boolean markUnknown = given.decimalMark() == DecimalMark.USUALLY_POINT;
    context = markUnknown ? turned.with(sample.decimalMark(columns.numeric())) : turned;
    poses = columns.in(context);
    widest = header.names().isEmpty() || namedByFlag ? mostCells(flagNames) : header.names().size();
    narrowest = Arrays.stream(columns.numeric()).max().orElse(0) + 1;
  }

  /** Whether this is all that a logger wrote before it had a pose to log. */
  static boolean isHeaderAlone(String text, PoseContext context) {
    List<String> lines = text.lines().filter(line -> !line.isBlank()).limit(2).toList();
    return lines.size() == 1
        && Columns.recognised(List.of(lines.get(0).split("[,;|\\s]")), context) >= 3;
  }

  void read(Consumer<Reading> out) throws IOException {
    while (lines.advance()) {
      readings.clear();
      if (lines.number > lastHeaderLine) {
        readLine();
      }
      for (int i = 0; i < readings.size(); i++) {
        out.accept(readings.get(i));
      }
    }
  }

  RowLayout layout() {
    return poses;
  }

  String format() {
    return format
        + (context.decimalMark().isComma() ? " and decimal commas" : "")
        + (titleLines == 0 ? "" : ", below " + titleLines + " title line")
        + (titleLines > 1 ? "s" : "");
  }

  private List<String> ownNames(PoseContext given) {
    if (Columns.recognised(header.names(), given) >= 2) {
      return header.names();
    }
    if (sample.width >= TUM.size() && sample.hasQuaternionAt(4)) {
      boolean commas = sample.separator == Separator.COMMA;
      if (commas && sample.rows.get(0).get(0).matches("\\d{19}")) {
        format = "a EuRoC trajectory (w first)";
        return EUROC;
      }
      if (!commas && sample.width == TUM.size()) {
        format = "a TUM trajectory (w last)";
        return TUM;
      }
    }
    List<String> echoed = echoedNames();
    if (!echoed.isEmpty()) {
      format = "ROS 2 messages, as 'ros2 topic echo --csv' writes them";
      return echoed;
    }
    if (header.names().isEmpty()) {
      throw new UnusableInputException(
          "it has no header; name its %d columns in order with --columns, as in time,body,x,y"
                  .formatted(sample.width)
              + " (- skips one)");
    }
    return header.names();
  }

  /** Those of a stamp, a frame's name or two, and a pose; none if the rows are not like that. */
  private List<String> echoedNames() {
    List<String> first = sample.rows.get(sample.rows.size() / 2);
    List<String> names = new ArrayList<>(List.of("sec", "nanosec", "header.frame_id"));
    if (first.size() > 3 && !DecimalMark.isNumber(first.get(3))) {
      names.add("child_frame_id");
    }
    names.addAll(ROS_POSE);
    boolean fits =
        first.size() >= names.size()
            && String.join(",", first.subList(0, 3)).matches("\\d{1,10},\\d{1,9},([/\\p{L}].*)?")
            && sample.hasQuaternionAt(names.size() - 4);
    return fits ? names : List.of();
  }

  private int mostCells(List<String> flagNames) {
    int most = Math.max(sample.width, header.names().size());
    if (flagNames.size() > most) {
      throw new UnusableInputException(
          "--columns names %d columns, but its rows have %d".formatted(flagNames.size(), most));
    }
    return most;
  }

  /** Adds the line's readings, unless it is no record. */
  private void readLine() throws IOException {
    RecordSource source = RecordSource.inFile(file, lines.number);
    if (lines.tooLong) {
      readings.add(new Unusable(source, RejectionReason.TOO_LARGE, "the line is over 1 MB long"));
      return;
    }
    if (isComment()) {
      return;
    }
    boolean split =
        sample.separator.splitPlain(lines.chars, lines.start, lines.end, row) || splitQuoted();
    int filled = row.filledSize();
    if (split && filled == 0) {
      return;
    }
    if (!split) {
      readings.add(Unusable.undecodable(source, "its quotes do not pair up"));
    } else if (filled > widest || row.size() < narrowest) {
      readings.add(
          Unusable.undecodable(
              source, "its number of cells is %d, not %d".formatted(row.size(), widest)));
    } else if (lines.isUnfinished() && (row.size() < sample.width || cutShort.getAsBoolean())) {
      readings.add(Unusable.undecodable(source, "the file ends in the middle of this row"));
    } else {
      poses.read(row, source, readings);
    }
    if (!readings.isEmpty()
        && readings.get(0) instanceof Unusable
        && isHeading(source.position())) {
      readings.clear();
    }
  }

  private boolean isComment() {
    int at = lines.start;
    while (at < lines.end && lines.chars[at] == ' ') {
      at++;
    }
    if (at == lines.end || "#%/".indexOf(lines.chars[at]) < 0) {
      return false;
    }
    String text = lines.current().text();
    // A row can begin with an id such as #7, or with a spreadsheet's #N/A or #DIV/0!.
    boolean isRow =
        text.matches(poses.startsWithBody() ? "\\s*[#%/]+\\w.*" : "#(N/A|[A-Z/0]+[!?]).*")
            && TableSample.holdsNumbers(sample.separator.cells(text));
    return !isRow && TableSample.isComment(text);
  }

  /** A quoted cell may run on over the next lines, if that gives a row of the right width. */
  private boolean splitQuoted() throws IOException {
    String text = lines.current().text();
    if (Separator.hasUnpairedQuote(text)) {
      StringBuilder joined = new StringBuilder(text);
      List<Line> following = lines.peek(MOST_LINES_IN_A_CELL);
      for (int i = 0; i < following.size(); i++) {
        joined.append('\n').append(following.get(i).text());
        if (Separator.hasUnpairedQuote(following.get(i).text())) {
          if (sample.separator.splitQuoted(joined.toString(), row) && row.size() == widest) {
            for (int taken = 0; taken <= i; taken++) {
              lines.advance();
            }
            return true;
          }
          break;
        }
      }
    }
    return sample.separator.splitQuoted(text, row);
  }

  /**
   * Whether a row that gave no pose is a title, a rule, or the header, even of a file joined on.
   */
  private boolean isHeading(long line) {
    List<String> cells = row.texts();
    boolean isLikeRow = cells.size() == sample.width && TableSample.holdsNumbers(cells);
    if (line <= header.lastLine()
        || (header.cells().isEmpty() && line < sample.firstRowLine && !isLikeRow)) {
      titleLines += line == header.lastLine() || cells.equals(header.cells()) ? 0 : 1;
      return true;
    }
    if (cells.equals(header.cells()) || String.join("", cells).matches("[-=:]+")) {
      return true;
    }
    if (!namedByFlag
        && !TableSample.holdsNumbers(cells)
        && cells.size() >= 3
        && Columns.recognised(cells, context) >= 3) {
      throw new UnusableInputException(
          "line " + line + " begins a table with other columns; put each table in its own file");
    }
    return false;
  }
}
