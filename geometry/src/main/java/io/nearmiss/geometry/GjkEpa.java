package io.nearmiss.geometry;

import io.nearmiss.geometry.Core.Kind;
import io.nearmiss.geometry.Gjk.Outcome;
import io.nearmiss.geometry.MinkowskiDifference.Vertex;

/** Any two convex parts: GJK between their cores, EPA if the cores meet, and then their radii. */
final class GjkEpa {
  /** The volume, as a share of the scale cubed, above which a simplex is clearly a solid. */
  private static final double SOLID = 1e-9;

  /** How far past touching, as a share of the scale, cores are pushed to find where they met. */
  private static final double CLEAR = 1e-7;

  private final MinkowskiDifference difference = new MinkowskiDifference();
  private final Simplex simplex = new Simplex(difference);
  private final Gjk gjk = new Gjk(difference, simplex);
  private final Witness witness = new Witness(difference);
  private final AffineSpan span = new AffineSpan(difference);
  private final Epa epa = new Epa(difference);

  double signedDistance(PosedCore a, PosedCore b, Separation out) {
    difference.reset(a, b);
    Outcome outcome = gjk.search();
    if (outcome == Outcome.MEETING) {
      return meeting(a, b, out);
    }
    witness.locate(simplex);
    if (outcome == Outcome.UNFINISHED) {
      return lowerBound(a, b, out);
    }
    double gap = Math.sqrt(simplex.square);
    double scale = -1 / gap;
    return finish(a, b, gap, scale * simplex.vx, scale * simplex.vy, scale * simplex.vz, out);
  }

  /** See {@link Epa#hurried}. */
  void setHurried(boolean hurried) {
    epa.hurried = hurried;
  }

  /** A search that cannot show the parts to be farther apart than the limit answers true. */
  boolean isWithin(PosedCore a, PosedCore b, double limit) {
    double between = limit + a.core.radius + b.core.radius;
    difference.reset(a, b);
    return gjk.search(between, between) == Outcome.MEETING || gjk.lower <= between;
  }

  /** Puts both points on one that lies in both parts, which must touch or overlap; returns 0. */
  double commonPoint(PosedCore a, PosedCore b, Separation out) {
    difference.reset(a, b);
    gjk.search();
    witness.locate(simplex);
    double radii = a.core.radius + b.core.radius;
    double share = radii == 0 ? 0 : a.core.radius / radii;
    return out.setIn(
        a,
        0,
        witness.x - share * witness.missX,
        witness.y - share * witness.missY,
        witness.z - share * witness.missZ,
        1,
        0,
        0);
  }

  private double lowerBound(PosedCore a, PosedCore b, Separation out) {
    double scale = 1 / Scalars.length(gjk.lowerX, gjk.lowerY, gjk.lowerZ);
    finish(a, b, gjk.lower, scale * gjk.lowerX, scale * gjk.lowerY, scale * gjk.lowerZ, out);
    out.gaveUp = true;
    return out.distance();
  }

  private double meeting(PosedCore a, PosedCore b, Separation out) {
    if (simplexIsSolid()) {
      epa.search(simplex.first, simplex.second, simplex.third, simplex.fourth);
    } else {
      int dimension = span.measure();
      int clear = span.clearOfOrigin(dimension);
      if (clear >= 0) {
        // GJK stalled a hair away from a flat difference, so the cores share no plane.
        return outOfSpan(a, b, clear, -span.offset(clear), out);
      }
      if ((dimension == 1 || dimension == 2) && mayBeFlat(a.core) && mayBeFlat(b.core)) {
        for (int vector = dimension; vector < 3; vector++) {
          difference.thicken(span.basis(vector, 0), span.basis(vector, 1), span.basis(vector, 2));
        }
        dimension = span.measure();
      }
      if (dimension < 3) {
        // The cores part at the least step out of their span.
        return outOfSpan(a, b, dimension == 0 ? 0 : 2, 0, out);
      }
      epa.search(span.vertices[0], span.vertices[1], span.vertices[2], span.vertices[3]);
    }
    if (!epa.isSettled()) {
      levelWithCylinders(a, b);
    }
    if (!epa.locate(witness)) {
      locateWitnessByParting();
    }
    finish(a, b, 0 - epa.depth, epa.nx, epa.ny, epa.nz, out);
    out.gaveUp = epa.gaveUp;
    out.excess = epa.excess;
    return out.distance();
  }

  private double outOfSpan(PosedCore a, PosedCore b, int vector, double gap, Separation out) {
    witness.locate(simplex);
    double side = Scalars.side(gap);
    return finish(
        a,
        b,
        side * gap,
        side * span.basis(vector, 0),
        side * span.basis(vector, 1),
        side * span.basis(vector, 2),
        out);
  }

  private boolean simplexIsSolid() {
    if (simplex.size < 4) {
      return false;
    }
    Vertex a = difference.vertex(simplex.first);
    Vertex b = difference.vertex(simplex.second);
    Vertex c = difference.vertex(simplex.third);
    Vertex d = difference.vertex(simplex.fourth);
    double volume =
        Simplex.volume(a, b, c)
            - Simplex.volume(d, a, b)
            - Simplex.volume(d, b, c)
            - Simplex.volume(d, c, a);
    double scale = difference.scale;
    return volume > Math.max(SOLID * scale, 8 * difference.touching) * scale * scale;
  }

  private static boolean mayBeFlat(Core core) {
    return core.kind == Kind.HULL || core.kind == Kind.CUSTOM;
  }

  /** What ties all round a cylinder is square to its axis, which no face of a polytope quite is. */
  private void levelWithCylinders(PosedCore a, PosedCore b) {
    if (a.core.kind == Kind.CYLINDER) {
      epa.trySquareTo(0, 0, 1);
    }
    if (b.core.kind == Kind.CYLINDER) {
      epa.trySquareTo(difference.bInA.xz, difference.bInA.yz, difference.bInA.zz);
    }
  }

  /** Pushed just clear along the normal, the cores are nearest where they were deepest. */
  private void locateWitnessByParting() {
    double push = epa.depth + CLEAR * difference.scale;
    difference.bInA.x += push * epa.nx;
    difference.bInA.y += push * epa.ny;
    difference.bInA.z += push * epa.nz;
    gjk.search();
    witness.locate(simplex);
  }

  private double finish(
      PosedCore a, PosedCore b, double gap, double nx, double ny, double nz, Separation out) {
    double radius = a.core.radius;
    return out.setIn(
        a,
        gap - (radius + b.core.radius),
        witness.x + radius * nx,
        witness.y + radius * ny,
        witness.z + radius * nz,
        nx,
        ny,
        nz);
  }
}
