package io.nearmiss.app.report;

import io.nearmiss.app.report.Plot.Point;
import io.nearmiss.app.trace.TracePoint;
import io.nearmiss.core.scene.Landmark;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.space.Bounds;
import io.nearmiss.core.volume.PlacedShape;
import io.nearmiss.core.volume.Prism;
import io.nearmiss.core.volume.Ring;
import io.nearmiss.core.volume.Volume;
import io.nearmiss.geometry.Compound;
import io.nearmiss.geometry.Proximity;
import io.nearmiss.geometry.Separation;
import io.nearmiss.geometry.Shape;
import io.nearmiss.geometry.Sphere;
import io.nearmiss.geometry.Transform;
import io.nearmiss.geometry.TransformedShape;
import io.nearmiss.geometry.Vector3;
import io.nearmiss.geometry.Workspace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Draws shapes from above, and a scene's zones and obstacles under a map. */
final class FloorPlan {
  /** Past this many on one map, the smallest are left out to keep the file small. */
  private static final int MOST_FIXTURES = 5000;

  private static final int OUTLINE_POINTS = 48;

  private record Fixture(Landmark landmark, Area area) {
    String style() {
      return FloorPlan.style(landmark.kind());
    }
  }

  private final List<Fixture> fixtures = new ArrayList<>();
  private final Workspace workspace = new Workspace();

  FloorPlan(@Nullable Scene scene) {
    for (Landmark landmark : scene == null ? List.<Landmark>of() : Landmark.allOf(scene)) {
      Bounds box = landmark.extent();
      fixtures.add(new Fixture(landmark, new Area(box.minX(), box.minY(), box.maxX(), box.maxY())));
    }
    fixtures.sort(Comparator.comparingDouble(each -> -each.area.longerSide()));
  }

  Optional<Area> extent(String site) {
    return on(site).stream().map(Fixture::area).reduce(Area::union);
  }

  /** The key to whatever this site has. */
  Html key(String site) {
    return Html.join(
        on(site).stream()
            .map(each -> each.landmark.kind())
            .distinct()
            .sorted()
            .map(kind -> Html.of("<span><i class='{}'></i>{}</span>", style(kind), label(kind))));
  }

  static String style(Landmark.Kind kind) {
    return Words.of(kind);
  }

  static String label(Landmark.Kind kind) {
    return kind == Landmark.Kind.AREA ? "closed area" : Words.of(kind);
  }

  /** Names whatever has room for its name, on a plot of so many pixels across. */
  void drawNames(Plot plot, String site, double width) {
    double scale = width / plot.x.length();
    for (Fixture each : on(site)) {
      Area area = each.area;
      String name = each.landmark.name();
      Point middle = new Point((area.minX() + area.maxX()) / 2, (area.minY() + area.maxY()) / 2);
      if (plot.holds(middle)
          && (area.maxX() - area.minX()) * scale > 7.0 * name.length()
          && (area.maxY() - area.minY()) * scale > 14
          // The middle of a map or of a fence is open floor, where a name would mislead.
          && !(each.landmark.volume() instanceof Prism prism
              && (prism.isFence()
                  || !prism.holds(
                      new Vector3(middle.x(), middle.y(), prism.extent().centre().z()), 0)))) {
        plot.pin(middle, Html.of("<text class='name'>{}</text>", name));
      }
    }
  }

  void drawSite(Plot plot, String site) {
    Area view = new Area(plot.x.min(), plot.y.min(), plot.x.max(), plot.y.max());
    on(site).stream()
        .filter(each -> each.area.meets(view))
        .limit(MOST_FIXTURES)
        .sorted(Comparator.comparing(each -> each.landmark.kind()))
        .forEach(each -> drawVolume(plot, each.style(), each.landmark.volume()));
  }

  /** Draws one of a pair. Of a map or a fence that would be an arbitrary piece, so it is left. */
  void drawParty(Plot plot, String style, String id, TracePoint.Side side) {
    if (side.model() != null
        || fixtures.stream()
            .noneMatch(
                each ->
                    each.landmark.name().equals(id) && each.landmark.volume() instanceof Prism)) {
      drawShape(plot, style, side.shape(), side.pose());
    }
  }

  private void drawVolume(Plot plot, String style, Volume volume) {
    if (volume instanceof PlacedShape placed) {
      drawShape(plot, style, placed.shape(), placed.placement());
    } else if (volume instanceof Prism prism) {
      // The cut edges lie outside the plot, where their strokes are not seen.
      Bounds view =
          new Bounds(plot.x.min(), plot.y.min(), 0, plot.x.max(), plot.y.max(), 0)
              .padded(plot.x.length() / 50, 0);
      plot.rings(style, prism.outlineWithin(view).stream().map(FloorPlan::cornersOf).toList());
    }
  }

  private static List<Point> cornersOf(Ring ring) {
    return IntStream.range(0, ring.corners())
        .mapToObj(i -> new Point(ring.x(i), ring.y(i)))
        .toList();
  }

  void drawShape(Plot plot, String style, Shape shape, Transform pose) {
    for (Compound.Part part : shape.placedAt(Transform.IDENTITY).parts()) {
      plot.polygon(style, outline(part.shape(), pose.compose(part.placement())));
    }
  }

  private List<Fixture> on(String site) {
    return fixtures.stream().filter(each -> each.landmark.isOn(site)).toList();
  }

  /** Seen from far enough, a convex shape's closest point is its outermost in that direction. */
  private List<Point> outline(Shape shape, Transform pose) {
    TransformedShape placed = new TransformedShape(shape, pose);
    TransformedShape probe = new TransformedShape(new Sphere(1));
    Separation closest = new Separation();
    double far = 1e3 * (1 + shape.reach());
    double tiny = 1e-3 * Area.under(shape, pose).longerSide();
    List<Point> outline = new ArrayList<>();
    Point last = new Point(Double.POSITIVE_INFINITY, 0);
    for (int i = 0; i < OUTLINE_POINTS; i++) {
      double angle = 2 * Math.PI * (i + 0.5) / OUTLINE_POINTS;
      probe.setPose(
          Transform.at(
              pose.x() + far * Math.cos(angle), pose.y() + far * Math.sin(angle), pose.z()));
      Proximity.signedDistance(placed, probe, closest, workspace);
      if (Math.hypot(closest.pointAX() - last.x(), closest.pointAY() - last.y()) > tiny) {
        last = new Point(closest.pointAX(), closest.pointAY());
        outline.add(last);
      }
    }
    return outline;
  }
}
