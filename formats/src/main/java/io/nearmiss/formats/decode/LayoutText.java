package io.nearmiss.formats.decode;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;

/** Tells the user which column gave each field, and in what unit. */
record LayoutText(Columns columns, PoseContext context, Times times, String bodyFrom) {
  String describe() {
    List<String> parts = new ArrayList<>();
    for (PoseField field : PoseField.values()) {
      if (columns.has(field)) {
        String name = columns.nameOf(field);
        String unit = unitInWords(field);
        parts.add(
            field.key()
                + (name.equals(field.key()) ? "" : " from " + BadValue.quote(name))
                + (unit.isEmpty() ? "" : " (" + unit + ")"));
      } else if (field == PoseField.BODY && !bodyFrom.isEmpty()) {
        parts.add(bodyFrom);
      }
    }
    if (context.axes() != Axes.Z_UP) {
      parts.add("axes " + context.axes());
    }
    String unused = columns.unusedNames();
    return String.join(", ", parts) + (unused.isEmpty() ? "" : "; not used: " + unused);
  }

  private String unitInWords(PoseField field) {
    if (field == PoseField.FRAME) {
      return String.valueOf(context.framesPerSecond()).replaceFirst("\\.0$", "") + " a second";
    }
    if (field.quantity == null) {
      return "";
    }
    return switch (field.quantity) {
      case TIME -> times.describe();
      case LENGTH -> requireNonNullElse(columns.unitOf(field), Unit.METRES).symbol();
      case ANGLE ->
          requireNonNullElse(columns.unitOf(field), Unit.RADIANS).symbol()
              + (field == columns.turn() && columns.hasCompass() ? " clockwise from north" : "");
    };
  }
}
