package io.nearmiss.app.report;

import static io.nearmiss.core.text.Counts.count;

import java.util.List;
import java.util.function.DoubleFunction;
import java.util.stream.LongStream;

/** A range of values along one side of a plot, with labels at round ones. */
record Axis(double min, double max, List<Tick> ticks) {
  record Tick(double value, String label) {}

  static final int MOST_STEPS = 6;

  static Axis of(double min, double max) {
    double step = roundUp((max - min) / MOST_STEPS);
    return stepped(min, max, step, value -> Words.multiple(value, step));
  }

  /** From zero to a round count. */
  static Axis counting(long most) {
    double step = roundUp(Math.max(1, (double) most / 4));
    double top = step * Math.max(1, Math.ceil((double) most / step));
    return stepped(0, top, step, value -> count(Math.round(value)));
  }

  static Axis stepped(double min, double max, double step, DoubleFunction<String> label) {
    List<Tick> ticks =
        LongStream.rangeClosed(
                (long) Math.ceil(min / step - 1e-9), (long) Math.floor(max / step + 1e-9))
            .mapToObj(i -> new Tick((double) i * step, label.apply((double) i * step)))
            .toList();
    return new Axis(min, max, ticks);
  }

  /** The least of 1, 2, 5, 10, 20 and so on, either way, that is at least a positive value. */
  static double roundUp(double value) {
    double power = Math.pow(10, Math.floor(Math.log10(value)));
    double leading = value / power;
    return power * (leading <= 1 ? 1 : leading <= 2 ? 2 : leading <= 5 ? 5 : 10);
  }

  Axis unlabelled() {
    return new Axis(min, max, List.of());
  }

  double length() {
    return max - min;
  }

  boolean holds(double value) {
    return value >= min && value <= max;
  }

  double percent(double value) {
    return 100 * (value - min) / length();
  }
}
