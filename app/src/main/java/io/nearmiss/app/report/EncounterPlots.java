package io.nearmiss.app.report;

import io.nearmiss.app.incident.Incident;
import io.nearmiss.app.report.Plot.Point;
import io.nearmiss.app.trace.PairTracer;
import io.nearmiss.app.trace.TracePoint;
import io.nearmiss.app.trace.TracePoint.Gap;
import io.nearmiss.app.trace.TracePoint.Side;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.geometry.Clearance;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An encounter's two paths from above, and its distance against time. */
final class EncounterPlots {
  /** Microseconds shown before and after the encounter, and at most around its closest moment. */
  private static final long LEAD = 1_500_000;

  private static final long LONGEST_SIDE = 10_000_000;
  private static final int STEPS = 200;
  private static final double MAP_ASPECT = 1.6;

  private final Incident incident;
  private final List<TracePoint> trace;
  private final TracePoint closest;

  /** A tracer for the moments that the plots need. */
  static PairTracer tracer(Incident incident, Scene scene) {
    long from = Math.max(incident.start() - LEAD, incident.closest().time() - LONGEST_SIDE);
    long to = Math.min(incident.end() + LEAD, incident.closest().time() + LONGEST_SIDE);
    long[] times =
        PairTracer.times(
            from, to, STEPS, incident.start(), incident.closest().time(), incident.end());
    return new PairTracer(scene, incident.site(), incident.a(), incident.b(), times);
  }

  static Html of(Incident incident, List<TracePoint> trace, FloorPlan floorPlan) {
    // An encounter that a change of site ends can be closest a moment after its last shared one.
    return trace.stream()
        .filter(point -> point.gap() != null && point.time() <= incident.closest().time())
        .reduce((earlier, later) -> later)
        .map(closest -> new EncounterPlots(incident, trace, closest).html(floorPlan))
        .orElse(Html.NONE);
  }

  private EncounterPlots(Incident incident, List<TracePoint> trace, TracePoint closest) {
    this.incident = incident;
    this.trace = trace;
    this.closest = closest;
  }

  private Html html(FloorPlan floorPlan) {
    boolean upright = thresholds().anyMatch(Clearance::isUpright);
    return Html.of(
        """
        <div class='plots'><figure>{}<figcaption class='key'><span><i class='stroke a'></i>{}</span>
        <span><i class='stroke b'></i>{}</span><span>● closest{}</span></figcaption></figure>
        <figure>{}<figcaption class='key'><span><i class='stroke distance'></i>distance (m)</span>
        <span><i class='stroke threshold'></i>{}</span>
        <span><i class='during'></i>encounter</span>{}</figcaption></figure></div>""",
        paths(floorPlan),
        Html.name(incident.a()),
        Html.name(incident.b()),
        upright ? verticalGap() : "",
        distances(),
        upright ? "horizontal limit" : "threshold",
        Html.when(!unwatched().isEmpty(), "<span><i class='unwatched'></i>unwatched</span>"));
  }

  /** From above, one drone that passes over another looks like a collision. */
  private String verticalGap() {
    Gap gap = Objects.requireNonNull(closest.gap());
    return gap.distance() <= 0
        ? ""
        : ", " + Words.metres(Math.abs(gap.pointA().z() - gap.pointB().z())) + " apart in height";
  }

  private Html paths(FloorPlan floorPlan) {
    Area view = view().framed(MAP_ASPECT, MAP_ASPECT);
    Plot plot =
        new Plot(
            Axis.of(view.minX(), view.maxX()).unlabelled(),
            Axis.of(view.minY(), view.maxY()).unlabelled());
    floorPlan.drawSite(plot, incident.site());
    Side a = Objects.requireNonNull(closest.a());
    Side b = Objects.requireNonNull(closest.b());
    floorPlan.drawParty(plot, "body a", incident.a(), a);
    floorPlan.drawParty(plot, "body b", incident.b(), b);
    drawPath(plot, "a", runs(point -> position(point.a())));
    drawPath(plot, "b", runs(point -> position(point.b())));
    plot.dot("closest", Plot.Point.closestOf(incident));
    drawScale(plot);
    return plot.map("The two paths from above, with both shapes at the closest moment", "");
  }

  /** Both bodies when closest, and as much of their paths as leaves them large enough to see. */
  private Area view() {
    Area bodies =
        Stream.of(closest.a(), closest.b())
            .filter(side -> side != null && side.model() != null)
            .map(side -> Area.under(side.shape(), side.pose()))
            .reduce(Area.around(Plot.Point.closestOf(incident), 1), Area::union);
    Area limit = Area.around(Plot.Point.closestOf(incident), 1.5 * bodies.longerSide());
    return trace.stream()
        .flatMap(point -> Stream.of(position(point.a()), position(point.b())))
        .filter(Objects::nonNull)
        .map(point -> Area.around(point, 0))
        .filter(limit::meets)
        .reduce(bodies, Area::union);
  }

  private static @Nullable Point position(@Nullable Side side) {
    return side == null || side.model() == null
        ? null
        : new Point(side.pose().x(), side.pose().y());
  }

  /** Draws a path, with an arrowhead where it ends or leaves the map. */
  private static void drawPath(Plot plot, String side, List<List<Point>> runs) {
    runs.forEach(run -> plot.line("path " + side, run));
    List<Point> seen = runs.stream().flatMap(List::stream).filter(plot::holds).toList();
    double size = plot.x.length() / 35;
    for (int i = seen.size() - 2; i >= 0; i--) {
      Point tip = seen.get(seen.size() - 1);
      double length = Math.hypot(tip.x() - seen.get(i).x(), tip.y() - seen.get(i).y());
      if (length > size) {
        double backX = size * (seen.get(i).x() - tip.x()) / length;
        double backY = size * (seen.get(i).y() - tip.y()) / length;
        Point left = new Point(tip.x() + backX - 0.45 * backY, tip.y() + backY + 0.45 * backX);
        Point right = new Point(tip.x() + backX + 0.45 * backY, tip.y() + backY - 0.45 * backX);
        plot.polygon("arrow " + side, List.of(tip, left, right));
        return;
      }
    }
  }

  private static void drawScale(Plot plot) {
    double length = Axis.roundUp(plot.x.length() / 10);
    Point start =
        new Point(plot.x.min() + plot.x.length() / 30, plot.y.min() + plot.y.length() / 20);
    plot.line("scale", List.of(start, new Point(start.x() + length, start.y())));
    plot.pin(start, Html.of("<text y='-5'>{}</text>", Words.roundMetres(length)));
  }

  private Html distances() {
    DoubleSummaryStatistics range = gaps().mapToDouble(Gap::distance).summaryStatistics();
    double widest = thresholds().mapToDouble(Clearance::horizontal).max().orElse(0);
    double low = Math.min(0, range.getMin());
    // Fast bodies are soon far apart, which would flatten the part that matters.
    double high = Math.max(1.2 * widest, Math.min(range.getMax(), 2.5 * Math.max(widest, -low)));
    double margin = Math.max(0.01, (high - low) / 12);
    Plot plot =
        new Plot(
            Axis.of(seconds(trace.get(0).time()), seconds(trace.get(trace.size() - 1).time())),
            Axis.of(low - margin, high + margin));
    shade(plot, "during", seconds(incident.start()), seconds(incident.end()));
    unwatched()
        .forEach(run -> shade(plot, "unwatched", run.get(0).x(), run.get(run.size() - 1).x()));
    plot.line("contact", List.of(new Point(plot.x.min(), 0), new Point(plot.x.max(), 0)));
    runs(this::thresholdAt).forEach(run -> plot.line("threshold", run));
    runs(this::distanceAt).forEach(run -> plot.line("distance", run));
    plot.dot("closest", new Point(0, incident.closest().distance()));
    return plot.chart("Distance against time", "seconds from the closest moment");
  }

  private static void shade(Plot plot, String style, double from, double to) {
    plot.box(
        style,
        new Point(Math.max(plot.x.min(), from), plot.y.min()),
        new Point(Math.min(plot.x.max(), to), plot.y.max()),
        "");
  }

  /** The stretches in which either was absent, or a rule or a group exempted the pair. */
  private List<List<Point>> unwatched() {
    return runs(point -> thresholdAt(point) == null ? new Point(seconds(point.time()), 0) : null)
        .stream()
        .filter(run -> run.size() > 1)
        .toList();
  }

  private @Nullable Point distanceAt(TracePoint point) {
    Gap gap = point.gap();
    return gap == null ? null : new Point(seconds(point.time()), gap.distance());
  }

  private @Nullable Point thresholdAt(TracePoint point) {
    Gap gap = point.gap();
    Clearance threshold = gap == null ? null : gap.threshold();
    return threshold == null ? null : new Point(seconds(point.time()), threshold.horizontal());
  }

  private Stream<Gap> gaps() {
    return trace.stream().map(TracePoint::gap).filter(Objects::nonNull);
  }

  private Stream<Clearance> thresholds() {
    return gaps().map(Gap::threshold).filter(Objects::nonNull);
  }

  /** The stretches over which there is a value, so that no line crosses a time unwatched. */
  private List<List<Point>> runs(Function<TracePoint, @Nullable Point> value) {
    List<List<Point>> runs = new ArrayList<>();
    boolean broken = true;
    for (TracePoint moment : trace) {
      Point point = value.apply(moment);
      if (point != null) {
        if (broken) {
          runs.add(new ArrayList<>());
        }
        runs.get(runs.size() - 1).add(point);
      }
      broken = point == null;
    }
    return runs;
  }

  private double seconds(long time) {
    return (double) (time - incident.closest().time()) / 1e6;
  }
}
