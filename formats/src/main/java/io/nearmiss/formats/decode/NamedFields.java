package io.nearmiss.formats.decode;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The columns whose names stand for fields: those that {@code --map} gives, those with a usual
 * name, and those that stand beside the position.
 */
final class NamedFields {
  /** What an object in a message may take from the message. */
  private static final Set<PoseField> INHERITED =
      EnumSet.of(PoseField.TIME, PoseField.NANOSEC, PoseField.FRAME, PoseField.SITE);

  /** What is looked for beside the position. Its {@code model} or {@code group} is rarely ours. */
  private static final Set<PoseField> BESIDE = EnumSet.range(PoseField.TIME, PoseField.SITE);

  private static final Pattern NANOSECONDS = Pattern.compile("nanosecs?|nsecs?|nanos|nanoseconds");
  private static final Pattern SECONDS = Pattern.compile("(?i).*?(sec(ond)?s?)");

  final Map<PoseField, List<Integer>> sources = new EnumMap<>(PoseField.class);

  /** The fields for which several columns are equally likely. */
  final Map<PoseField, List<Integer>> rivals = new EnumMap<>(PoseField.class);

  final Set<PoseField> mapped = EnumSet.noneOf(PoseField.class);
  final List<String> mappingsUsed = new ArrayList<>();
  private final ColumnNames names;

  NamedFields(ColumnNames names, List<Mapping> mappings) {
    this.names = names;
    mappings.forEach(this::apply);
    for (PoseField field : PoseField.values()) {
      find(field, PoseField.VAGUE, name -> name.isOuter() ? null : name);
    }
  }

  boolean has(PoseField field) {
    return sources.containsKey(field);
  }

  boolean hasPosition() {
    return has(PoseField.X) || (has(PoseField.LAT) && has(PoseField.LON));
  }

  /** The first column of a field that it {@link #has}. */
  int column(PoseField field) {
    return requireNonNull(sources.get(field)).get(0);
  }

  boolean isUsed(int column) {
    return sources.values().stream().anyMatch(columns -> columns.contains(column));
  }

  /** Gives a field this column, unless there is none, it is taken, or the user has chosen. */
  void offer(PoseField field, int column) {
    if (column != ColumnNames.NOT_FOUND && !mapped.contains(field) && !isUsed(column)) {
      sources.put(field, List.of(column));
      rivals.remove(field);
    }
  }

  void drop(PoseField... fields) {
    for (PoseField field : fields) {
      sources.remove(field);
      rivals.remove(field);
    }
  }

  /**
   * Adds what stands beside the position and the time.
   *
   * @param place the position, if it has no usual name
   */
  void addCompanions(@Nullable Place place) {
    if (place != null) {
      offer(place.isGeographic() ? PoseField.LAT : PoseField.X, place.column());
    }
    if (has(PoseField.X)) {
      addTwin(PoseField.Y, "y", "1");
      addTwin(PoseField.Z, "z", "2");
    }
    if (has(PoseField.LON)
        && !has(PoseField.ALT)
        && names.get(column(PoseField.LON)).lastWord().matches("[01]")) {
      int lon = column(PoseField.LON);
      offer(PoseField.ALT, names.twin(lon, names.get(lon).lastWord(), "2"));
    }
    PoseField first =
        has(PoseField.X) && !mapped.contains(PoseField.LAT) ? PoseField.X : PoseField.LAT;
    if (has(first)) {
      List<String> scope = names.get(column(first)).scope();
      for (int length = scope.size(); length > 0; length--) {
        addWithin(scope.subList(0, length), place != null);
      }
    }
    INHERITED.forEach(field -> find(field, PoseField.VAGUE, name -> name.isOuter() ? name : null));
    addNanoseconds();
  }

  // An entry that names no column here may be meant for another file.
  private void apply(Mapping mapping) {
    PoseField field = mapping.field();
    if (mapping.source().equals(Mapping.NOTHING)) {
      mapped.add(field);
      return;
    }
    List<Integer> found = List.of(names.find(mapping.source()));
    if (found.contains(ColumnNames.NOT_FOUND) && (field.isText() || field == PoseField.TIME)) {
      found = Arrays.stream(mapping.source().split("\\+", -1)).map(names::find).toList();
    }
    if (!found.contains(ColumnNames.NOT_FOUND)) {
      mappingsUsed.add(mapping.written());
      if (mapped.add(field)) {
        sources.put(field, found);
      }
    }
  }

  /** The twin of a mapped x beats a column that merely has the field's name. */
  private void addTwin(PoseField field, String axis, String index) {
    int x = column(PoseField.X);
    if (!has(field) || mapped.contains(PoseField.X)) {
      boolean indexed = names.get(x).lastWord().equals("0");
      offer(field, indexed ? names.twin(x, "0", index) : names.twin(x, "x", axis));
    }
  }

  private void addWithin(List<String> scope, boolean takesVagueNames) {
    for (PoseField field : BESIDE) {
      // An "angle" may be measured in any way, and a "pos_id" may number the rows.
      boolean sure = field == PoseField.YAW || (field == PoseField.BODY && !takesVagueNames);
      find(
          field,
          sure ? PoseField.USUAL : PoseField.VAGUE,
          name -> name.isIn(scope) && !name.isOuter() ? name.within(scope) : null);
    }
  }

  private void addNanoseconds() {
    if (!has(PoseField.TIME)) {
      return;
    }
    // A name such as t.nanosec also reads as a whole time, and so may be a rival of its own t.sec.
    List<Integer> clocks = rivals.getOrDefault(PoseField.TIME, List.of(column(PoseField.TIME)));
    for (int seconds : clocks) {
      int nanoseconds = nanosecondsBeside(names.get(seconds));
      if (nanoseconds != ColumnNames.NOT_FOUND) {
        if (clocks.size() == 2 && clocks.contains(nanoseconds)) {
          sources.put(PoseField.TIME, List.of(seconds));
          rivals.remove(PoseField.TIME);
        }
        offer(PoseField.NANOSEC, nanoseconds);
      }
    }
  }

  private int nanosecondsBeside(ColumnName time) {
    Matcher seconds = SECONDS.matcher(time.squeezed());
    if (!seconds.matches()) {
      return ColumnNames.NOT_FOUND;
    }
    String stamp = time.squeezed().substring(0, seconds.start(1));
    for (int i = 0; i < names.size(); i++) {
      String other = names.get(i).squeezed();
      // Beside time_sec, a time_nanos may be the whole time again.
      boolean isPart = time.written().contains(".") || other.matches(".*(nanosec|nsecs?)");
      if (isPart
          && other.startsWith(stamp)
          && NANOSECONDS.matcher(other.substring(stamp.length())).matches()) {
        return i;
      }
    }
    return ColumnNames.NOT_FOUND;
  }

  /** Gives a field that has no column the best named one, each as {@code seen} shows it. */
  private void find(PoseField field, int least, Function<ColumnName, @Nullable ColumnName> seen) {
    if (has(field) || mapped.contains(field)) {
      return;
    }
    int best = least;
    List<Integer> found = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      ColumnName name = seen.apply(names.get(i));
      int match = name == null ? PoseField.NO_MATCH : field.match(name);
      if (match >= best && !isUsed(i)) {
        if (match > best) {
          found.clear();
        }
        best = match;
        found.add(i);
      }
    }
    if (!found.isEmpty()) {
      sources.put(field, List.of(found.get(0)));
    }
    if (found.size() > 1) {
      rivals.put(field, found);
    }
  }
}
