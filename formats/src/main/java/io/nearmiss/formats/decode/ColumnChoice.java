package io.nearmiss.formats.decode;

import io.nearmiss.core.text.UnusableInputException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Of the columns whose names stand for fields, keeps one clock, one position and one turn. */
final class ColumnChoice {
  private static final List<PoseField> QUATERNION =
      List.of(PoseField.QX, PoseField.QY, PoseField.QZ, PoseField.QW);
  private static final List<PoseField> ROTATION_VECTOR =
      List.of(PoseField.ROTVEC_X, PoseField.ROTVEC_Y, PoseField.ROTVEC_Z);

  private final ColumnNames names;
  private final NamedFields fields;
  private final PoseContext context;

  ColumnChoice(ColumnNames names, NamedFields fields, PoseContext context) {
    this.names = names;
    this.fields = fields;
    this.context = context;
  }

  /**
   * Returns the columns of each field that is kept.
   *
   * @throws UnusableInputException if they give no pose, or could give more than one
   */
  Map<PoseField, List<Integer>> settle() {
    chooseClock();
    choosePosition();
    chooseOrientation();
    refuseRivals();
    // A robot on a floor may log qz and qw alone.
    if (!present(QUATERNION).equals(List.of(PoseField.QZ, PoseField.QW))) {
      requireAllOrNone(QUATERNION);
    }
    requireAllOrNone(ROTATION_VECTOR);
    return fields.sources;
  }

  private void chooseClock() {
    if (has(PoseField.FRAME) && context.framesPerSecond() != null && !isMapped(PoseField.TIME)) {
      fields.drop(PoseField.TIME, PoseField.NANOSEC);
    } else if (has(PoseField.TIME)) {
      fields.drop(PoseField.FRAME);
      if (!isMapped(PoseField.NANOSEC)
          && !names.get(fields.column(PoseField.TIME)).written().matches("(?i).*sec(ond)?s?")) {
        fields.drop(PoseField.NANOSEC);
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
            && (isMapped(PoseField.LAT) || !has(PoseField.X) || !has(PoseField.Y));
    if (geographic) {
      fields.drop(PoseField.X, PoseField.Y);
      if (!has(PoseField.ALT) && !has(PoseField.Z)) {
        List<Integer> heights = Likeness.HEIGHT.among(names, fields::isUsed);
        boolean sure = heights.size() == 1 && !names.get(heights.get(0)).pointsDown();
        fields.offer(PoseField.ALT, sure ? heights.get(0) : ColumnNames.NOT_FOUND);
      }
      fields.drop(has(PoseField.ALT) && !isMapped(PoseField.Z) ? PoseField.Z : PoseField.ALT);
      return;
    }
    if (!has(PoseField.X) || !has(PoseField.Y)) {
      throw missing(
          has(PoseField.LAT) ? PoseField.LON : has(PoseField.X) ? PoseField.Y : PoseField.X);
    }
    fields.drop(PoseField.LAT, PoseField.LON);
    fields.drop(has(PoseField.Z) && !isMapped(PoseField.ALT) ? PoseField.ALT : PoseField.Z);
    // Away from a map, "track" is as likely to be an id as a direction.
    if (has(PoseField.HEADING)
        && !isMapped(PoseField.HEADING)
        && names.get(fields.column(PoseField.HEADING)).lastWord().matches("track|course|cog")) {
      fields.drop(PoseField.HEADING);
    }
  }

  private void chooseOrientation() {
    fields.drop(
        has(PoseField.YAW) && !isMapped(PoseField.HEADING) ? PoseField.HEADING : PoseField.YAW);
    if (!present(QUATERNION).isEmpty() || has(PoseField.YAW) || has(PoseField.HEADING)) {
      return;
    }
    List<Integer> angles = Likeness.ANGLE.among(names, fields::isUsed);
    List<List<Integer>> fours =
        angles.stream()
            .filter(i -> names.get(i).lastWord().equals("w"))
            .map(w -> Stream.of("x", "y", "z", "w").map(part -> names.twin(w, "w", part)).toList())
            .filter(angles::containsAll)
            .toList();
    for (int i = 0; fours.size() == 1 && i < 4; i++) {
      fields.offer(QUATERNION.get(i), fours.get(0).get(i));
    }
    // An array of four called q has w first, by the custom of MAVLink and PX4.
    List<Integer> q =
        IntStream.range(0, 5).mapToObj(i -> names.withWords(List.of("q", "" + i))).toList();
    if (q.indexOf(ColumnNames.NOT_FOUND) == 4) {
      for (int i = 0; i < 4; i++) {
        fields.offer(QUATERNION.get(i), q.get((i + 1) % 4));
      }
    }
  }

  private void refuseRivals() {
    fields.rivals.forEach(
        (field, columns) -> {
          throw new UnusableInputException(
              "%s could be any of %s; choose with --map %s=NAME, or by position with --columns"
                  .formatted(
                      field.key(), names.listed(columns.stream().mapToInt(i -> i)), field.key()));
        });
  }

  private void requireAllOrNone(List<PoseField> parts) {
    for (PoseField part : parts) {
      if (!has(part) && !present(parts).isEmpty()) {
        throw missing(part);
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

  private List<PoseField> present(List<PoseField> parts) {
    return parts.stream().filter(this::has).toList();
  }

  private boolean has(PoseField field) {
    return fields.has(field);
  }

  private boolean isMapped(PoseField field) {
    return fields.mapped.contains(field);
  }
}
