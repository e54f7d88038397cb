package io.nearmiss.app.report;

import io.nearmiss.app.report.Plot.Point;
import io.nearmiss.core.scene.Model;
import io.nearmiss.geometry.Transform;
import io.nearmiss.schemas.Event;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One view of a site, with each body's shape where it began and the path that it took. */
final class PathMap {
  /** A pose on the site where it is watched. */
  record Placed(String body, long time, String site, Transform pose, Model model, int colour) {
    Point point() {
      return new Point(pose.x(), pose.y());
    }
  }

  /** About 3 MB of SVG. */
  private static final int MOST_POINTS = 200_000;

  private static final int MOST_SHAPES = 500;

  /** A path gains a point once its body has moved this share of the view's width. */
  private static final double STEP = 1.0 / 600;

  /** A stretch in which a body was watched without a break. */
  private static final class Run {
    final List<Point> points = new ArrayList<>();
    Placed last;

    Run(Placed first) {
      points.add(first.point());
      last = first;
    }

    boolean joins(Placed next) {
      long micros = next.time() - last.time();
      return next.site().equals(last.site())
          && micros <= last.model().maxGap()
          && next.pose().position().minus(last.pose().position()).length()
              <= last.model().maxSpeed() * (double) micros / 1e6;
    }
  }

  final String site;
  final Plot plot;
  private final FloorPlan floor;
  private final Map<String, Run> runs = new LinkedHashMap<>();
  private final List<Placed> starts = new ArrayList<>();
  private int points;

  PathMap(FloorPlan floor, String site, Area view) {
    this.floor = floor;
    this.site = site;
    plot = new Plot(Axis.of(view.minX(), view.maxX()), Axis.of(view.minY(), view.maxY()));
    floor.drawSite(plot, site);
  }

  void add(Placed pose) {
    if (isFull() || !pose.site().equals(site)) {
      return;
    }
    Run run = runs.get(pose.body());
    if (run == null && starts.size() < MOST_SHAPES) {
      starts.add(pose);
    }
    if (run == null || !run.joins(pose)) {
      if (run != null) {
        draw(run);
      }
      runs.put(pose.body(), new Run(pose));
      points += 4;
      return;
    }
    run.last = pose;
    Point drawn = run.points.get(run.points.size() - 1);
    if (Math.hypot(pose.pose().x() - drawn.x(), pose.pose().y() - drawn.y())
        > STEP * plot.x.length()) {
      run.points.add(pose.point());
      points++;
    }
  }

  void mark(Event contact) {
    Point at = new Point(contact.getPointA().getX(), contact.getPointA().getY());
    if (contact.getSite().equals(site) && plot.holds(at)) {
      plot.dot(Words.of(contact.getType()), at);
    }
  }

  boolean isFull() {
    return points >= MOST_POINTS;
  }

  /** Draws what is left, for a map of so many pixels across. */
  Plot finish(double width) {
    runs.values().forEach(this::draw);
    for (Placed start : starts) {
      String style = "body class-" + start.colour();
      if (start.model().shape().reach() * width > 3 * plot.x.length()) {
        floor.drawShape(plot, style, start.model().shape(), start.pose());
      } else if (plot.holds(start.point())) {
        plot.dot(style, start.point());
      }
    }
    floor.drawNames(plot, site, width);
    return plot;
  }

  private void draw(Run run) {
    run.points.add(run.last.point());
    plot.line("path class-" + run.last.colour(), run.points);
  }
}
