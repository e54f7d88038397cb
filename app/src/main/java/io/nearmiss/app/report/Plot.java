package io.nearmiss.app.report;

import io.nearmiss.app.incident.Incident;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * An SVG plot that fills whatever width it is given. Places are percentages, so the marks stretch
 * while text and lines keep their size on a phone, a laptop and paper.
 */
final class Plot {
  record Point(double x, double y) {
    static Point closestOf(Incident incident) {
      return new Point(incident.closest().point().x(), incident.closest().point().y());
    }
  }

  /** With more than this along its foot, a plot drops every second label on a phone. */
  private static final int PHONE_CHARACTERS = 35;

  private static final int STEPS_PER_PERCENT = 20;

  final Axis x;
  final Axis y;
  private final List<Html> marks = new ArrayList<>();
  private final List<Html> labels = new ArrayList<>();

  Plot(Axis x, Axis y) {
    this.x = x;
    this.y = y;
  }

  boolean holds(Point point) {
    return x.holds(point.x) && y.holds(point.y);
  }

  /** A rectangle, with a tooltip unless that is empty. */
  void box(String style, Point low, Point high, String tooltip) {
    marks.add(
        Html.of(
            "<rect class='{}' x='{}' y='{}' width='{}' height='{}'>{}</rect>",
            style,
            across(low),
            down(high),
            across(high) - across(low),
            down(low) - down(high),
            Html.when(!tooltip.isEmpty(), "<title>{}</title>", tooltip)));
  }

  void line(String style, List<Point> points) {
    marks.add(Html.of("<polyline class='{}' points='{}'/>", style, places(points)));
  }

  void polygon(String style, List<Point> points) {
    marks.add(Html.of("<polygon class='{}' points='{}'/>", style, places(points)));
  }

  /**
   * Fills what an odd number of rings enclose. Corners are rounded to about a pixel, and those that
   * fall together are written once, so a map of any size makes a small mark.
   */
  void rings(String style, List<List<Point>> rings) {
    Set<String> outlines = new LinkedHashSet<>();
    for (List<Point> ring : rings) {
      outlines.add(outline(ring));
    }
    marks.add(
        Html.of(
            "<path class='{}' fill-rule='evenodd' stroke-linecap='round' transform='scale({})' d='{}'/>",
            style,
            1.0 / STEPS_PER_PERCENT,
            String.join("", outlines)));
  }

  private String outline(List<Point> ring) {
    StringBuilder path = new StringBuilder();
    long lastX = 0;
    long lastY = 0;
    for (Point point : ring) {
      long atX = Math.round(across(point) * STEPS_PER_PERCENT);
      long atY = Math.round(down(point) * STEPS_PER_PERCENT);
      if (path.isEmpty()) {
        path.append("M" + atX + " " + atY);
      } else if (atX != lastX && atY != lastY) {
        path.append("l" + (atX - lastX) + " " + (atY - lastY));
      } else if (atX != lastX || atY != lastY) {
        path.append(atX == lastX ? "v" + (atY - lastY) : "h" + (atX - lastX));
      }
      lastX = atX;
      lastY = atY;
    }
    return path + "z";
  }

  void dot(String style, Point at) {
    labels.add(
        Html.of("<circle class='{}' cx='{}%' cy='{}%' r='4'/>", style, across(at), down(at)));
  }

  /** Markup of a fixed size, drawn about a point as its origin. */
  void pin(Point at, Html markup) {
    labels.add(Html.of("<svg x='{}%' y='{}%'>{}</svg>", across(at), down(at), markup));
  }

  /** A chart of fixed height. */
  Html chart(String description, String axisTitle) {
    return frame("chart", Html.NONE, description, axisTitle);
  }

  /** A map, on which a metre is as long across as it is up. */
  Html map(String description, String axisTitle) {
    Html shape = Html.of("aspect-ratio:{}", x.length() / y.length());
    return frame("map", shape, description, axisTitle);
  }

  /** A map as part of a larger SVG, in whose units its place is given. */
  Html placed(double left, double top, double width) {
    return Html.of(
        """
        <svg x='{}' y='{}' width='{}' height='{}'>
        <rect class='ground' width='100%' height='100%'/>{}</svg>""",
        left, top, width, width * y.length() / x.length(), content());
  }

  private Html content() {
    return Html.of(
        """
        {}{}
        <svg class='marks' viewBox='0 0 100 100' preserveAspectRatio='none'>{}</svg>
        {}""",
        Html.each(y.ticks(), this::gridRow),
        Html.each(x.ticks(), this::gridColumn),
        Html.join(marks.stream()),
        Html.join(labels.stream()));
  }

  private Html frame(String kind, Html style, String description, String axisTitle) {
    int widest = y.ticks().stream().mapToInt(tick -> tick.label().length() + 1).max().orElse(0);
    return Html.of(
        """
        <div class='plot {}{}' style='padding-left:{}ch'>
        <svg role='img' aria-label='{}' style='{}'>
        {}</svg>{}</div>""",
        kind,
        x.ticks().stream().mapToInt(tick -> tick.label().length() + 1).sum() > PHONE_CHARACTERS
            ? " crowded"
            : "",
        widest,
        description,
        style,
        content(),
        Html.when(!axisTitle.isEmpty(), "<p class='axis-title'>{}</p>", axisTitle));
  }

  private Html gridRow(Axis.Tick tick) {
    double at = 100 - y.percent(tick.value());
    return Html.of(
        "<line class='row' x2='100%' y1='{}%' y2='{}%'/><text class='y' y='{}%' dx='-6'>{}</text>",
        at, at, at, tick.label());
  }

  private Html gridColumn(Axis.Tick tick) {
    double at = x.percent(tick.value());
    return Html.of(
        "<line class='column' y2='100%' x1='{}%' x2='{}%'/>"
            + "<text class='x' x='{}%' y='100%' dy='16'>{}</text>",
        at, at, at, tick.label());
  }

  private Html places(List<Point> points) {
    return Html.each(points, point -> Html.of("{},{}", across(point), down(point)));
  }

  private double across(Point point) {
    return x.percent(point.x);
  }

  private double down(Point point) {
    return 100 - y.percent(point.y);
  }
}
