package io.nearmiss.core.volume;

import io.nearmiss.core.space.Bounds;
import io.nearmiss.geometry.Vector3;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.locationtech.jts.algorithm.ConvexHull;
import org.locationtech.jts.algorithm.Orientation;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.CoordinateArrays;
import org.locationtech.jts.geom.CoordinateList;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.operation.overlayng.OverlayNG;
import org.locationtech.jts.operation.overlayng.OverlayNGRobust;
import org.locationtech.jts.operation.overlayng.RingClipper;
import org.locationtech.jts.operation.valid.IsValidOp;
import org.locationtech.jts.operation.valid.TopologyValidationError;

/** Gathers polygons, checking each, and makes a {@link Region} of their union. */
public final class Polygons {
  /** Why a polygon is refused, and near which point. */
  public record Flaw(String cause, double x, double y) {}

  static final GeometryFactory FACTORY = new GeometryFactory();

  private final List<Geometry> polygons = new ArrayList<>();

  /**
   * Adds a polygon, unless it has a flaw.
   *
   * @param rings the outline and then the holes, none empty, in either winding, open or closed
   */
  public Optional<Flaw> add(List<List<Vector3>> rings) {
    List<LinearRing> closed = new ArrayList<>();
    for (List<Vector3> ring : rings) {
      CoordinateList points = new CoordinateList();
      ring.forEach(point -> points.add(new Coordinate(point.x(), point.y()), false));
      points.closeRing();
      if (points.size() < 4) {
        return Optional.of(
            new Flaw("a ring has fewer than 3 different points", ring.get(0).x(), ring.get(0).y()));
      }
      closed.add(FACTORY.createLinearRing(points.toCoordinateArray()));
    }
    Polygon polygon =
        FACTORY.createPolygon(closed.get(0), closed.stream().skip(1).toArray(LinearRing[]::new));
    TopologyValidationError error = new IsValidOp(polygon).getValidationError();
    if (error != null) {
      return Optional.of(new Flaw(cause(error), error.getCoordinate().x, error.getCoordinate().y));
    }
    // Where a ring starts and which way it runs must not change what the scene means.
    polygon.normalize();
    polygons.add(polygon);
    return Optional.empty();
  }

  /** All that the polygons enclose or, if inverted, all that they do not. */
  public Region region(boolean inverted) {
    Geometry union = polygons.size() == 1 ? polygons.get(0) : OverlayNGRobust.union(polygons);
    List<Ring> outline = new ArrayList<>();
    for (Polygon polygon : polygonsOf(union)) {
      outline.add(ring(polygon.getExteriorRing().getCoordinates()));
      for (int i = 0; i < polygon.getNumInteriorRing(); i++) {
        outline.add(ring(polygon.getInteriorRingN(i).getCoordinates()));
      }
    }
    return new Region(outline, ConvexPieces.of(inverted ? around(union) : union), inverted);
  }

  private static Geometry around(Geometry area) {
    Envelope frame = area.getEnvelopeInternal();
    frame.expandBy(1);
    return OverlayNGRobust.overlay(FACTORY.toGeometry(frame), area, OverlayNG.DIFFERENCE);
  }

  static List<Ring> clipped(List<Ring> rings, Bounds box) {
    RingClipper clipper =
        new RingClipper(new Envelope(box.minX(), box.maxX(), box.minY(), box.maxY()));
    return rings.stream()
        .map(ring -> clipper.clip(cornersOf(ring).toArray(Coordinate[]::new)))
        .filter(closed -> closed.length > 3)
        .map(Polygons::ring)
        .toList();
  }

  private static Stream<Coordinate> cornersOf(Ring ring) {
    return IntStream.range(0, ring.corners()).mapToObj(i -> new Coordinate(ring.x(i), ring.y(i)));
  }

  static Ring convexHull(List<Ring> rings) {
    Coordinate[] corners = rings.stream().flatMap(Polygons::cornersOf).toArray(Coordinate[]::new);
    return ring(new ConvexHull(corners, FACTORY).getConvexHull().getCoordinates());
  }

  /** Leaves out the lines and points that an overlay may give. */
  static List<Polygon> polygonsOf(Geometry geometry) {
    return IntStream.range(0, geometry.getNumGeometries())
        .mapToObj(geometry::getGeometryN)
        .filter(each -> each instanceof Polygon && !each.isEmpty())
        .map(Polygon.class::cast)
        .toList();
  }

  /** The corners of a closed line, anticlockwise, with the first not repeated. */
  static List<Coordinate> anticlockwise(Coordinate[] closed) {
    Coordinate[] corners = Arrays.copyOf(closed, closed.length - 1);
    if (!Orientation.isCCW(closed)) {
      CoordinateArrays.reverse(corners);
    }
    return List.of(corners);
  }

  private static Ring ring(Coordinate[] closed) {
    return ring(anticlockwise(closed));
  }

  static Ring ring(List<Coordinate> corners) {
    double[] xy = new double[2 * corners.size()];
    Arrays.setAll(xy, i -> corners.get(i / 2).getOrdinate(i % 2));
    return new Ring(xy);
  }

  private static String cause(TopologyValidationError error) {
    return switch (error.getErrorType()) {
      case TopologyValidationError.HOLE_OUTSIDE_SHELL -> "a hole lies outside the outline";
      case TopologyValidationError.NESTED_HOLES -> "a hole lies inside another";
      case TopologyValidationError.DISCONNECTED_INTERIOR -> "its holes cut the polygon in two";
      default -> "the outline crosses or touches itself, or a hole";
    };
  }
}
