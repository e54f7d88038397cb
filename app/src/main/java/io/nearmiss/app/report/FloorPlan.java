package io.nearmiss.app.report;

import io.nearmiss.app.report.Plot.Point;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.geometry.Compound;
import io.nearmiss.geometry.Proximity;
import io.nearmiss.geometry.Separation;
import io.nearmiss.geometry.Shape;
import io.nearmiss.geometry.Sphere;
import io.nearmiss.geometry.Transform;
import io.nearmiss.geometry.TransformedShape;
import io.nearmiss.geometry.Workspace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Draws shapes from above, and a scene's zones and obstacles under a map. */
final class FloorPlan {
  /** Past this many on one map, the smallest are left out to keep the file small. */
  private static final int MOST_FIXTURES = 5000;

  private static final int OUTLINE_POINTS = 48;

  private record Fixture(
      String style, @Nullable String site, Shape shape, Transform pose, Area area) {}

  private final List<Fixture> fixtures = new ArrayList<>();
  private final Workspace workspace = new Workspace();

  FloorPlan(@Nullable Scene scene) {
    if (scene != null) {
      scene.zones().forEach(each -> add("zone", each.site(), each.shape(), each.placement()));
      scene
          .obstacles()
          .forEach(each -> add("obstacle", each.site(), each.shape(), each.placement()));
      fixtures.sort(Comparator.comparingDouble(each -> -each.area.longerSide()));
    }
  }

  private void add(String style, @Nullable String site, Shape shape, Transform pose) {
    fixtures.add(new Fixture(style, site, shape, pose, Area.under(shape, pose)));
  }

  Optional<Area> extent(String site) {
    return on(site).stream().map(Fixture::area).reduce(Area::union);
  }

  /** The key to whatever this site has. */
  Html key(String site) {
    return Html.join(
        on(site).stream()
            .map(Fixture::style)
            .distinct()
            .sorted()
            .map(style -> Html.of("<span><i class='{}'></i>{}</span>", style, style)));
  }

  void drawSite(Plot plot, String site) {
    Area view = new Area(plot.x.min(), plot.y.min(), plot.x.max(), plot.y.max());
    on(site).stream()
        .filter(each -> each.area.meets(view))
        .limit(MOST_FIXTURES)
        .forEach(each -> drawShape(plot, each.style, each.shape, each.pose));
  }

  void drawShape(Plot plot, String style, Shape shape, Transform pose) {
    for (Compound.Part part : shape.placedAt(Transform.IDENTITY).parts()) {
      plot.polygon(style, outline(part.shape(), pose.compose(part.placement())));
    }
  }

  private List<Fixture> on(String site) {
    return fixtures.stream().filter(each -> each.site == null || each.site.equals(site)).toList();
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
