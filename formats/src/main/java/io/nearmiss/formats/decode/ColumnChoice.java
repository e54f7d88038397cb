package io.nearmiss.formats.decode;

import io.nearmiss.core.text.UnusableInputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Chooses a column for each field: the one that {@code --map} gives, else the best named. */
final class ColumnChoice {
  private static final List<PoseField> QUATERNION =
      List.of(PoseField.QX, PoseField.QY, PoseField.QZ, PoseField.QW);

  private final ColumnNames names;
  private final PoseContext context;
  private final Map<PoseField, List<Integer>> sources = new EnumMap<>(PoseField.class);
  private final Map<PoseField, List<Integer>> rivals = new EnumMap<>(PoseField.class);
  private final Set<PoseField> mapped = EnumSet.noneOf(PoseField.class);
  private final List<String> mappingsUsed = new ArrayList<>();

  ColumnChoice(ColumnNames names, PoseContext context) {
    this.names = names;
    this.context = context;
    context.options().mappings.forEach(this::apply);
    for (PoseField field : PoseField.values()) {
      if (!mapped.contains(field)) {
        findByName(field);
      }
    }
  }

  int fieldsFound() {
    return sources.size();
  }

  List<String> mappingsUsed() {
    return mappingsUsed;
  }

  /**
   * Keeps one clock, one position and one turn, and returns the columns of each field left.
   *
   * @throws UnusableInputException if they give no pose, or could give more than one
   */
  Map<PoseField, List<Integer>> settle() {
    chooseClock();
    choosePosition();
    refuseRivals();
    checkQuaternion();
    return sources;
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

  private void findByName(PoseField field) {
    int best = PoseField.VAGUE;
    List<Integer> found = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      int match = field.match(names.get(i));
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

  private void chooseClock() {
    if (has(PoseField.FRAME)
        && context.framesPerSecond() != null
        && !mapped.contains(PoseField.TIME)) {
      drop(PoseField.TIME, PoseField.NANOSEC);
    } else if (has(PoseField.TIME)) {
      drop(PoseField.FRAME);
      if (!mapped.contains(PoseField.NANOSEC)
          && !names.joined(sourcesOf(PoseField.TIME)).matches("(?i).*secs?")) {
        drop(PoseField.NANOSEC);
      }
    } else if (has(PoseField.FRAME)) {
      throw new UnusableInputException(
          "it has frame numbers but no times; give the frames per second with --fps");
    } else {
      throw missing(PoseField.TIME);
    }
  }

  private void choosePosition() {
    boolean geographic =
        has(PoseField.LAT)
            && has(PoseField.LON)
            && (mapped.contains(PoseField.LAT) || !has(PoseField.X) || !has(PoseField.Y));
    if (geographic) {
      drop(PoseField.X, PoseField.Y);
      drop(has(PoseField.ALT) && !mapped.contains(PoseField.Z) ? PoseField.Z : PoseField.ALT);
    } else {
      if (!has(PoseField.X) || !has(PoseField.Y)) {
        throw missing(
            has(PoseField.LAT) ? PoseField.LON : has(PoseField.X) ? PoseField.Y : PoseField.X);
      }
      drop(PoseField.LAT, PoseField.LON);
      drop(has(PoseField.Z) && !mapped.contains(PoseField.ALT) ? PoseField.ALT : PoseField.Z);
      // Away from a map, "track" is as likely to be an id as a direction.
      if (has(PoseField.HEADING)
          && !mapped.contains(PoseField.HEADING)
          && PoseField.HEADING.match(names.get(sourcesOf(PoseField.HEADING).get(0)))
              == PoseField.VAGUE) {
        drop(PoseField.HEADING);
      }
    }
    drop(
        has(PoseField.YAW) && !mapped.contains(PoseField.HEADING)
            ? PoseField.HEADING
            : PoseField.YAW);
  }

  private void drop(PoseField... fields) {
    for (PoseField field : fields) {
      sources.remove(field);
      rivals.remove(field);
    }
  }

  private void refuseRivals() {
    if (rivals.isEmpty()) {
      return;
    }
    PoseField field = rivals.keySet().iterator().next();
    List<Integer> columns = rivals.getOrDefault(field, List.of());
    throw new UnusableInputException(
        "%s could be any of %s; choose with --map %s=NAME, or by position with --columns"
            .formatted(field.key(), names.listed(columns.stream().mapToInt(i -> i)), field.key()));
  }

  // A robot on a floor may log qz and qw alone.
  private void checkQuaternion() {
    List<PoseField> present = QUATERNION.stream().filter(this::has).toList();
    if (!present.isEmpty() && !present.equals(List.of(PoseField.QZ, PoseField.QW))) {
      for (PoseField part : QUATERNION) {
        if (!has(part)) {
          throw missing(part);
        }
      }
    }
  }

  private UnusableInputException missing(PoseField field) {
    return new UnusableInputException(
        "there is no %s among %s; say which it is with --map %s=NAME"
            .formatted(
                field.key(),
                names.size() == 0 ? "its values" : names.listed(names.all()),
                field.key()));
  }

  private boolean has(PoseField field) {
    return sources.containsKey(field);
  }

  private List<Integer> sourcesOf(PoseField field) {
    return sources.getOrDefault(field, List.of());
  }

  private boolean isUsed(int column) {
    return sources.values().stream().anyMatch(columns -> columns.contains(column));
  }
}
