package io.nearmiss.core.scene;

import static io.nearmiss.core.scene.Complaints.quote;

import io.nearmiss.core.text.Durations;
import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.geometry.Vector3;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A value with its place in the document. Reads it as what it should be, or refuses it. */
final class Field {
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\d++\\.?+\\d*+|\\.\\d++)([eE][-+]?\\d++)?");
  private static final Pattern DIGITS = Pattern.compile("\\d+(ms|s|m|h|)");
  private static final Pattern DECIMAL_COMMA = Pattern.compile("[-+]?\\d+,\\d+");

  private final Complaints complaints;
  private final @Nullable Field parent;
  private final String key;
  private final int line;

  /** Null if the key was left out. */
  private final @Nullable Node node;

  private Field(
      Complaints complaints, @Nullable Field parent, String key, int line, @Nullable Node node) {
    this.complaints = complaints;
    this.parent = parent;
    this.key = key;
    this.line = line;
    this.node = node;
  }

  static Field root(Node node, Complaints complaints) {
    return new Field(complaints, null, "", node.line(), node);
  }

  /** The key that this value stands under. */
  String key() {
    return key;
  }

  /** Those of the file that this value stands in. */
  Complaints complaints() {
    return complaints;
  }

  /** Whether it is left out, or has no value. */
  boolean isEmpty() {
    return node == null || node instanceof Node.Absent;
  }

  /** Its text of any length, if it is neither a list nor a mapping. */
  Optional<String> scalar() {
    return node instanceof Node.Scalar scalar ? Optional.of(scalar.text()) : Optional.empty();
  }

  /** What it says, if it is a list in quotes, as ROS parameters are written. Otherwise itself. */
  Field unquoted() {
    if (!(node instanceof Node.Scalar scalar) || !scalar.text().strip().startsWith("[")) {
      return this;
    }
    String atItsLine = "\n".repeat(Math.max(0, line - 1)) + scalar.text();
    return new Field(complaints, parent, key, line, YamlTree.parse(atItsLine, complaints));
  }

  boolean flag(boolean otherwise) {
    if (!isGiven()) {
      return otherwise;
    }
    return switch (text()) {
      case "true", "True", "TRUE" -> true;
      case "false", "False", "FALSE" -> false;
      default -> throw expected("true or false");
    };
  }

  boolean isGiven() {
    return node != null;
  }

  boolean isMapping() {
    return node instanceof Node.Mapping;
  }

  boolean isList() {
    return node instanceof Node.Sequence;
  }

  /** The value under a key of this mapping, which may not be {@linkplain #isGiven given}. */
  Field get(String name) {
    Node.Entry entry = mapping().get(name);
    return entry == null
        ? new Field(complaints, this, name, line, null)
        : new Field(complaints, this, name, entry.line(), entry.value());
  }

  void allowOnly(List<String> keys) {
    for (Map.Entry<String, Node.Entry> entry : mapping().entrySet()) {
      String name = entry.getKey();
      if (!keys.contains(name)) {
        // Between braces, "radius: 0,25" reads as a radius of 0 and a key 25.
        String advice =
            DIGITS.matcher(name).matches()
                ? "write decimals with a point, not a comma"
                : Spelling.advice(name, keys);
        throw complaints.refusal(
            entry.getValue().line(), about("unknown key " + quote(name) + "; " + advice));
      }
    }
  }

  /** The entries of a mapping whose keys the user chooses; none if it is left out or empty. */
  List<Field> entries(int most) {
    if (isEmpty()) {
      return List.of();
    }
    checkCount(mapping().size(), most);
    List<Field> entries = mapping().keySet().stream().map(this::get).toList();
    entries.forEach(entry -> entry.checkLength(entry.key));
    return entries;
  }

  /** The items of a list; none if it is left out or empty. */
  List<Field> items(int most) {
    if (isEmpty()) {
      return List.of();
    }
    if (!(node instanceof Node.Sequence list)) {
      throw expected("a list");
    }
    checkCount(list.items().size(), most);
    List<Field> items = new ArrayList<>(list.items().size());
    for (Node item : list.items()) {
      items.add(new Field(complaints, this, "[" + items.size() + "]", item.line(), item));
    }
    return items;
  }

  /** The items of a list of fixed length, such as {@code [x, y, z]}. */
  List<Field> tuple(int length, String form) {
    if (!(node instanceof Node.Sequence list) || list.items().size() != length) {
      throw expected(form);
    }
    return items(length);
  }

  String text() {
    if (!(node instanceof Node.Scalar scalar)) {
      throw expected("text");
    }
    checkLength(scalar.text());
    return scalar.text();
  }

  /** One of some words. The first is the default. */
  String choice(String... words) {
    if (isGiven() && !List.of(words).contains(text())) {
      throw expected(String.join(" or ", words));
    }
    return isGiven() ? text() : words[0];
  }

  int wholeNumber(int least, int most, int otherwise) {
    double value = number(least, most, otherwise);
    if (value != Math.rint(value)) {
      throw expected("a whole number");
    }
    return (int) value;
  }

  double number(double least, double most) {
    double value = anyNumber();
    if (!(value >= least && value <= most)) {
      throw expected("a number from " + plain(least) + " to " + plain(most));
    }
    // Adding zero turns -0.0 into 0.0, so that equal scenes are equal bit for bit.
    return value + 0.0;
  }

  double number(double least, double most, double otherwise) {
    return isGiven() ? number(least, most) : otherwise;
  }

  double positive(double most, double otherwise) {
    return isGiven() ? positive(most) : otherwise;
  }

  double positive(double most) {
    double value = anyNumber();
    if (!(value > 0 && value <= most)) {
      throw expected("a number above 0, up to " + plain(most));
    }
    return value;
  }

  Vector3 vector(ToDoubleFunction<Field> each) {
    List<Field> xyz = tuple(3, "[x, y, z]");
    return new Vector3(
        each.applyAsDouble(xyz.get(0)),
        each.applyAsDouble(xyz.get(1)),
        each.applyAsDouble(xyz.get(2)));
  }

  /** A duration in microseconds. */
  long duration(long least, long most, long otherwise) {
    if (!isGiven()) {
      return otherwise;
    }
    long micros = micros(text());
    if (micros < least || micros > most) {
      throw expected(
          "a duration from " + Durations.format(least) + " to " + Durations.format(most));
    }
    return micros;
  }

  /** A duration in microseconds that may have a sign. */
  long signedDuration(long most) {
    boolean negative = text().startsWith("-");
    long size = micros(negative || text().startsWith("+") ? text().substring(1) : text());
    if (size > most) {
      throw expected("at most " + Durations.format(most) + " either way");
    }
    return negative ? -size : size;
  }

  private long micros(String text) {
    try {
      return Durations.micros(Durations.parse(text));
    } catch (UnusableInputException e) {
      throw expected("a duration such as 250ms, 2s, 5m, 1h or a number of seconds");
    }
  }

  UnusableInputException refusal(String cause) {
    return complaints.refusal(line, about(cause));
  }

  void warn(String cause) {
    complaints.warn(line, about(cause));
  }

  UnusableInputException expected(String what) {
    if (node == null && parent != null) {
      return parent.refusal(quote(key) + " is missing");
    }
    return refusal("expected " + what + ", but found " + found());
  }

  static String plain(double value) {
    return Double.isFinite(value) && Math.abs(value) < 1e15
        ? BigDecimal.valueOf(value).stripTrailingZeros().toPlainString()
        : Double.toString(value);
  }

  private double anyNumber() {
    if (node instanceof Node.Numeric number) {
      return number.value();
    }
    if (node instanceof Node.Scalar scalar) {
      if (NUMBER.matcher(scalar.text()).matches()) {
        return Double.parseDouble(scalar.text());
      }
      if (DECIMAL_COMMA.matcher(scalar.text()).matches()) {
        throw expected("a number with a decimal point, not a comma");
      }
    }
    throw expected("a number with no unit (lengths are in metres, angles in radians)");
  }

  private Map<String, Node.Entry> mapping() {
    if (!(node instanceof Node.Mapping mapping)) {
      throw expected("keys with values, as in 'key: value'");
    }
    return mapping.entries();
  }

  private void checkCount(int count, int most) {
    if (count > most) {
      throw refusal(count + " entries are more than the limit of " + most);
    }
  }

  private void checkLength(String text) {
    if (text.length() > SceneLimits.NAME_LENGTH) {
      throw complaints.refusal(
          line, quote(text) + " is longer than " + SceneLimits.NAME_LENGTH + " characters");
    }
  }

  private String found() {
    if (node instanceof Node.Scalar scalar) {
      return quote(scalar.text());
    }
    if (node instanceof Node.Numeric number) {
      return plain(number.value());
    }
    if (node instanceof Node.Sequence list) {
      return "a list of " + list.items().size();
    }
    return isMapping() ? "keys with values" : "nothing";
  }

  private String about(String cause) {
    return parent == null ? cause : path() + ": " + cause;
  }

  private String path() {
    if (parent == null || parent.parent == null) {
      return key;
    }
    return parent.path() + (parent.isList() ? "" : ".") + key;
  }
}
