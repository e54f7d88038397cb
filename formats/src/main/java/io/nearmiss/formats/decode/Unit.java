package io.nearmiss.formats.decode;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.TypeConversionException;

/** The units that a flag or a column's name can give. */
enum Unit {
  SECONDS(Quantity.TIME, 1, "s sec secs second seconds"),
  MILLISECONDS(Quantity.TIME, 1e-3, "ms msec millis millisecond milliseconds"),
  MICROSECONDS(Quantity.TIME, 1e-6, "us \u00b5s \u03bcs usec micros microsecond microseconds"),
  NANOSECONDS(Quantity.TIME, 1e-9, "ns nsec nsecs nanos nanosec nanosecond nanoseconds"),
  METRES(Quantity.LENGTH, 1, "m metre metres meter meters"),
  CENTIMETRES(Quantity.LENGTH, 0.01, "cm centimetres centimeters"),
  MILLIMETRES(Quantity.LENGTH, 0.001, "mm millimetres millimeters"),
  KILOMETRES(Quantity.LENGTH, 1000, "km kilometres kilometers"),
  FEET(Quantity.LENGTH, 0.3048, "ft foot feet"),
  INCHES(Quantity.LENGTH, 0.0254, "in inch inches"),
  RADIANS(Quantity.ANGLE, 1, "rad radian radians"),
  DEGREES(Quantity.ANGLE, Math.PI / 180, "deg \u00b0 degree degrees");

  /** What a unit measures, and the flag that sets it. */
  enum Quantity {
    TIME("--time-unit"),
    LENGTH("--length-unit"),
    ANGLE("--angle-unit");

    final String flag;

    Quantity(String flag) {
      this.flag = flag;
    }

    Unit parse(String text) {
      Unit unit = named(text);
      if (unit == null || unit.quantity != this) {
        throw new TypeConversionException("'" + text + "' is not one of " + choices());
      }
      return unit;
    }

    String choices() {
      return Arrays.stream(Unit.values())
          .filter(unit -> unit.quantity == this)
          .map(Unit::symbol)
          .collect(Collectors.joining("|"));
    }
  }

  private static final Map<String, Unit> BY_SPELLING = new HashMap<>();

  static {
    for (Unit unit : values()) {
      List.of(unit.spellings.split(" ")).forEach(spelling -> BY_SPELLING.put(spelling, unit));
    }
  }

  final Quantity quantity;

  /** In seconds, metres or radians. */
  final double size;

  private final String spellings;

  Unit(Quantity quantity, double size, String spellings) {
    this.quantity = quantity;
    this.size = size;
    this.spellings = spellings;
  }

  static @Nullable Unit named(String spelling) {
    return BY_SPELLING.get(spelling.strip().toLowerCase(Locale.ROOT));
  }

  String symbol() {
    return spellings.substring(0, spellings.indexOf(' '));
  }
}
