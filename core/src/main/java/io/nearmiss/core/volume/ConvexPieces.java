package io.nearmiss.core.volume;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.locationtech.jts.algorithm.Orientation;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.operation.overlayng.OverlayNG;
import org.locationtech.jts.operation.overlayng.OverlayNGRobust;
import org.locationtech.jts.triangulate.polygon.ConstrainedDelaunayTriangulator;

/**
 * Cuts polygons into convex pieces. A large polygon is first cut into tiles, so that no piece
 * reaches far past its neighbours. Each tile is triangulated, and triangles are joined for as long
 * as they stay convex (Hertel and Mehlhorn).
 */
final class ConvexPieces {
  private static final int TILE_CORNERS = 48;

  /** Halving a smaller tile, in metres, would not part its corners. */
  private static final double SMALLEST_TILE = 1e-3;

  private record Edge(Coordinate from, Coordinate to) {}

  private ConvexPieces() {}

  /**
   * The pieces of an area.
   *
   * @throws IllegalStateException if they do not add up to it, which would leave a part unwatched
   */
  static List<Ring> of(Geometry area) {
    List<Ring> pieces = new ArrayList<>();
    cut(area, pieces);
    double covered = pieces.stream().mapToDouble(Ring::area).sum();
    if (pieces.isEmpty() || Math.abs(covered - area.getArea()) > 1e-6 * area.getLength()) {
      throw new IllegalStateException("its pieces do not add up to its area");
    }
    return pieces;
  }

  private static void cut(Geometry area, List<Ring> pieces) {
    for (Polygon polygon : Polygons.polygonsOf(area)) {
      Envelope box = polygon.getEnvelopeInternal();
      if (polygon.getNumPoints() <= TILE_CORNERS || box.maxExtent() < SMALLEST_TILE) {
        join(ConstrainedDelaunayTriangulator.triangulate(polygon), pieces);
      } else {
        for (Envelope half : halves(box)) {
          Geometry tile = Polygons.FACTORY.toGeometry(half);
          cut(OverlayNGRobust.overlay(polygon, tile, OverlayNG.INTERSECTION), pieces);
        }
      }
    }
  }

  /** They reach past the box, so that only the cut between them meets the polygon. */
  private static List<Envelope> halves(Envelope box) {
    Coordinate middle = box.centre();
    double left = box.getMinX() - 1;
    double right = box.getMaxX() + 1;
    double low = box.getMinY() - 1;
    double high = box.getMaxY() + 1;
    return box.getWidth() >= box.getHeight()
        ? List.of(new Envelope(left, middle.x, low, high), new Envelope(middle.x, right, low, high))
        : List.of(
            new Envelope(left, right, low, middle.y), new Envelope(left, right, middle.y, high));
  }

  private static void join(Geometry triangles, List<Ring> pieces) {
    Map<Edge, List<Coordinate>> pieceOnLeft = new LinkedHashMap<>();
    for (Polygon triangle : Polygons.polygonsOf(triangles)) {
      if (triangle.getArea() > 0) {
        enter(Polygons.anticlockwise(triangle.getCoordinates()), pieceOnLeft);
      }
    }
    for (Edge edge : List.copyOf(pieceOnLeft.keySet())) {
      Edge back = new Edge(edge.to(), edge.from());
      List<Coordinate> left = pieceOnLeft.get(edge);
      List<Coordinate> right = pieceOnLeft.get(back);
      if (left != null && right != null) {
        List<Coordinate> joined = new ArrayList<>(wayRound(left, edge));
        joined.addAll(wayRound(right, back));
        if (isConvex(joined)) {
          pieceOnLeft.remove(edge);
          pieceOnLeft.remove(back);
          enter(joined, pieceOnLeft);
        }
      }
    }
    pieceOnLeft.values().stream().distinct().map(Polygons::ring).forEach(pieces::add);
  }

  private static void enter(List<Coordinate> piece, Map<Edge, List<Coordinate>> pieceOnLeft) {
    for (int i = 0; i < piece.size(); i++) {
      pieceOnLeft.put(new Edge(piece.get(i), piece.get((i + 1) % piece.size())), piece);
    }
  }

  /** A piece's corners from the end of one of its edges round to just before that edge's start. */
  private static List<Coordinate> wayRound(List<Coordinate> piece, Edge edge) {
    List<Coordinate> corners = new ArrayList<>(piece);
    Collections.rotate(corners, -piece.indexOf(edge.to()));
    return corners.subList(0, corners.size() - 1);
  }

  private static boolean isConvex(List<Coordinate> ring) {
    int size = ring.size();
    return new HashSet<>(ring).size() == size
        && IntStream.range(0, size)
            .noneMatch(
                i ->
                    Orientation.index(
                            ring.get(i), ring.get((i + 1) % size), ring.get((i + 2) % size))
                        == Orientation.CLOCKWISE);
  }
}
