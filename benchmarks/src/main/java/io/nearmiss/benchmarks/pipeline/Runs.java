package io.nearmiss.benchmarks.pipeline;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** One figure from each of several runs. */
final class Runs {
  private final List<Double> figures = new ArrayList<>();

  void add(double figure) {
    figures.add(figure);
    Collections.sort(figures);
  }

  int count() {
    return figures.size();
  }

  /** The median and, in brackets, the range, each in a format such as {@code %.1f}. */
  String summary(String format) {
    return String.format(
        Locale.ROOT,
        format + " (" + format + " to " + format + ")",
        figures.get(figures.size() / 2),
        figures.get(0),
        figures.get(figures.size() - 1));
  }
}
