package io.nearmiss.formats.decode;

import io.nearmiss.core.text.UnusableInputException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Watches the columns that are not read, for one that would change the result. */
final class UnusedColumns {
  /** Times before 1980 count from a start of their own. */
  private static final long FIRST_DATE = TimeUnit.DAYS.toMicros(3650);

  private static final Pattern DATE =
      Pattern.compile(
          "\\d{4}[-/]\\d\\d[-/].*|\\d\\d?[./]\\d\\d?[./]\\d{4}.*|1\\d{9}(\\d{3})*([.,]\\d*)?");
  private static final int MOST_OF_A_KIND = 8;
  private static final int MOST_FLOORS = 30;

  private final Columns columns;
  private final PoseContext context;
  private final Map<Likeness, List<ColumnValues>> suspects = new EnumMap<>(Likeness.class);
  private final ColumnValues[] watched;
  private long rows;
  private long previousTime;

  UnusedColumns(Columns columns, PoseContext context, boolean hasOwner) {
    this.columns = columns;
    this.context = context;
    boolean placed = columns.has(PoseField.SITE) || context.options().ownOrigins;
    suspect(
        Likeness.HEIGHT,
        columns.has(PoseField.Z) || columns.has(PoseField.ALT),
        PoseField.Z,
        PoseField.ALT);
    suspect(Likeness.ANGLE, columns.hasOrientation(), PoseField.YAW, PoseField.HEADING);
    suspect(Likeness.CLOCK, false, PoseField.TIME);
    suspect(Likeness.ID, hasOwner || columns.has(PoseField.BODY), PoseField.BODY);
    suspect(Likeness.FLOOR, placed, PoseField.SITE);
    suspect(Likeness.FRAME, placed || columns.isGeographic(), PoseField.SITE);
    watched = suspects.values().stream().flatMap(List::stream).toArray(ColumnValues[]::new);
  }

  void see(Row row, long time) {
    for (ColumnValues values : watched) {
      values.see(row, time > previousTime);
    }
    rows++;
    previousTime = time;
  }

  /**
   * Warns of each column that matters, with the flag that settles it.
   *
   * @param keys how many bodies took their names from topics or keys
   * @return whether one seems to name the bodies
   * @throws UnusableInputException if several could be the altitude
   */
  boolean review(boolean amongFiles, int keys, Consumer<String> warnings) {
    reviewHeights(warnings);
    first(Likeness.ANGLE, ColumnValues::hasNumberBesidesZero)
        .map(this::angleAdvice)
        .ifPresent(warnings);
    first(Likeness.CLOCK, values -> amongFiles && previousTime < FIRST_DATE && holdsDates(values))
        .map(
            values ->
                ("its times count from a start of their own, so the files are taken to start"
                        + " together; to use the clock in %s, give %s")
                    .formatted(name(values), flag("time", values)))
        .ifPresent(warnings);
    first(Likeness.FLOOR, v -> v.distinct.size() > 1 && v.distinct.size() <= MOST_FLOORS)
        .or(
            () ->
                first(Likeness.FRAME, v -> v.hasText() && v.distinct.size() > 1 && !v.isCrowded()))
        .map(
            values ->
                "%s is not used, but holds %s; if bodies there cannot meet, give %s"
                    .formatted(name(values), values.some(), flag("site", values)))
        .ifPresent(warnings);
    if (amongFiles || columns.has(PoseField.BODY)) {
      reviewOrigins(warnings);
    }
    Optional<ColumnValues> id =
        first(Likeness.ID, values -> seemsToNameBodies(values) && values.distinct.size() > keys);
    id.map(
            values ->
                "it was read as one body%s, but %s holds %s; if those are the bodies, give %s"
                    .formatted(
                        keys > 1 ? " a topic" : "",
                        name(values),
                        values.some(),
                        flag("body", values)))
        .ifPresent(warnings);
    return id.isPresent();
  }

  private void reviewHeights(Consumer<String> warnings) {
    List<ColumnValues> heights =
        of(Likeness.HEIGHT).filter(ColumnValues::hasNumberBesidesZero).toList();
    if (heights.isEmpty()) {
      return;
    }
    if (heights.stream().allMatch(values -> columns.names().get(values.column).pointsDown())) {
      String remedy =
          columns.isGeographic()
              ? "give it as an altitude, with up positive"
              : "if x is north and y east, give " + flag("z", heights.get(0)) + " --axes ned";
      warnings.accept(name(heights.get(0)) + " is not used, so every body is at z = 0; " + remedy);
      return;
    }
    if (columns.isGeographic()) {
      throw new UnusableInputException(
          "alt could be any of %s; choose with --map alt=NAME, or read none with --map alt=-"
              .formatted(columns.names().listed(of(Likeness.HEIGHT).mapToInt(v -> v.column))));
    }
    warnings.accept(
        "%s is not used, so every body is at z = 0; if it is the height, give %s"
            .formatted(name(heights.get(0)), flag("z", heights.get(0))));
  }

  private void reviewOrigins(Consumer<String> warnings) {
    String remedy =
        "; all were laid on one origin. Give --own-origins, and place each body with the scene's"
            + " frames";
    first(Likeness.FRAME, values -> values.distinct.stream().anyMatch(v -> v.contains("odom")))
        .map(
            values ->
                "%s is %s, which counts from where a robot started%s"
                    .formatted(name(values), values.some(), remedy))
        .ifPresent(warnings);
    int origin = columns.names().withWords(List.of("ref", "lat"));
    if (origin != ColumnNames.NOT_FOUND
        && !columns.isGeographic()
        && !context.options().ownOrigins) {
      warnings.accept(
          "x and y count from each vehicle's own %s%s%s"
              .formatted(
                  BadValue.quote(columns.names().get(origin).written()),
                  remedy,
                  context.axes() == Axes.NED ? "" : ". If z points down, give --axes ned too"));
    }
  }

  private String angleAdvice(ColumnValues values) {
    ColumnName name = columns.names().get(values.column);
    String advice =
        name.lastWord().matches("[xyzw0-3]|q0")
            ? "map its parts to qx, qy, qz and qw, or to yaw, pitch and roll, with --map"
            : "give %s, with --compass if it is in degrees clockwise from north"
                .formatted(flag("yaw", values));
    return "%s is not used, so every shape faces along x; if it is the way a body faces, %s"
        .formatted(name(values), advice);
  }

  /** One body's task or waypoint changes too, but not back and forth, nor with time going back. */
  private boolean seemsToNameBodies(ColumnValues values) {
    boolean alternates = values.returns * 5 > rows;
    return values.distinct.size() * 2L <= rows
        && !values.isCrowded()
        && (values.sharesTimes || alternates);
  }

  private static boolean holdsDates(ColumnValues values) {
    return values.distinct.stream().anyMatch(value -> DATE.matcher(value).matches());
  }

  private void suspect(Likeness kind, boolean settled, PoseField... fields) {
    if (!settled && !columns.isMapped(fields)) {
      suspects.put(
          kind,
          kind.among(columns.names(), columns::isUsed).stream()
              .limit(MOST_OF_A_KIND)
              .map(ColumnValues::new)
              .toList());
    }
  }

  private Stream<ColumnValues> of(Likeness kind) {
    return suspects.getOrDefault(kind, List.of()).stream();
  }

  private Optional<ColumnValues> first(Likeness kind, Predicate<ColumnValues> matters) {
    return of(kind).filter(matters).findFirst();
  }

  private String name(ColumnValues values) {
    return BadValue.quote(columns.names().get(values.column).written());
  }

  /** A flag that is safe to paste into a shell. {@code --map} takes a name without its marks. */
  private String flag(String field, ColumnValues values) {
    ColumnName name = columns.names().get(values.column);
    return "--map "
        + field
        + "="
        + (name.written().matches("[\\w./-]+") ? name.written() : name.squeezed());
  }
}
