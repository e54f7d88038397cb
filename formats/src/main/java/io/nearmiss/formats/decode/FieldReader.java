package io.nearmiss.formats.decode;

import static java.util.stream.Collectors.joining;

import java.util.EnumMap;
import java.util.List;

/** Reads a row's values by field, in metres, radians and microseconds. For one thread. */
final class FieldReader {
  /** Where a field lies in a row. A joined one goes on in further columns. */
  private record Source(int position, boolean joined, double scale) {}

  private static final Source ABSENT = new Source(Integer.MAX_VALUE, false, 1);
  private static final double LARGEST_FRAME_MICROS = 1e18;

  private final Columns columns;
  private final PoseContext context;
  private final EnumMap<PoseField, Source> sources = new EnumMap<>(PoseField.class);
  private final Times times;
  private final Ids ids = new Ids();
  private final Ids bodies = new Ids();

  /** The field being read, to blame for a bad value. */
  private PoseField current = PoseField.TIME;

  FieldReader(Columns columns, PoseContext context, Times times) {
    this.columns = columns;
    this.context = context;
    this.times = times;
    for (PoseField field : PoseField.values()) {
      List<Integer> positions = columns.sourcesOf(field);
      Unit unit = columns.unitOf(field);
      if (!positions.isEmpty()) {
        sources.put(
            field,
            new Source(positions.get(0), positions.size() > 1, unit == null ? 1 : unit.size));
      }
    }
  }

  boolean has(PoseField field) {
    return sources.containsKey(field);
  }

  long time(Row row) {
    Double framesPerSecond = context.framesPerSecond();
    if (framesPerSecond != null && has(PoseField.FRAME)) {
      double micros = required(row, PoseField.FRAME) * 1e6 / framesPerSecond;
      if (!(Math.abs(micros) < LARGEST_FRAME_MICROS)) {
        throw new BadValue(row.text(source(PoseField.FRAME).position), "is not a frame number");
      }
      return Math.round(micros);
    }
    Source source = locate(row, PoseField.TIME);
    if (source.joined) {
      char[] whole =
          columns.sourcesOf(PoseField.TIME).stream()
              .map(row::text)
              .collect(joining("T"))
              .toCharArray();
      return times.read(whole, 0, whole.length, context.decimalMark());
    }
    long time = row.time(source.position, times, context.decimalMark());
    double nanos = optional(row, PoseField.NANOSEC);
    if (!(nanos >= 0 && nanos < 1e9)) {
      throw new BadValue(row.text(source(PoseField.NANOSEC).position), "is not part of a second");
    }
    return time + Math.round(nanos / 1000);
  }

  String text(Row row, PoseField field) {
    Source source = source(field);
    if (!source.joined) {
      return row.id(source.position, field == PoseField.BODY ? bodies : ids);
    }
    List<String> parts = columns.sourcesOf(field).stream().map(i -> row.id(i, ids)).toList();
    return parts.contains("") ? "" : String.join("-", parts);
  }

  /**
   * Notes some {@link Blanks} of the row's body. Returns false if it is known to have shown them
   * all.
   */
  boolean isNewsOfBody(int traits) {
    return bodies.markLast(traits);
  }

  boolean isGiven(Row row, PoseField field) {
    return !row.isEmpty(source(field).position);
  }

  double optional(Row row, PoseField field) {
    return isGiven(row, field) ? required(row, field) : 0;
  }

  double required(Row row, PoseField field) {
    Source source = locate(row, field);
    return row.number(source.position, context.decimalMark()) * source.scale;
  }

  /** The fault of the value that was read last, with its column's name. */
  String blame(BadValue fault) {
    return columns.nameOf(current) + " " + fault.getMessage();
  }

  private Source locate(Row row, PoseField field) {
    current = field;
    Source source = source(field);
    if (row.isEmpty(source.position)) {
      throw new BadValue("is empty");
    }
    return source;
  }

  private Source source(PoseField field) {
    Source source = sources.get(field);
    return source == null ? ABSENT : source;
  }
}
