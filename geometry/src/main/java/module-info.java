/** Distance and penetration between convex shapes, at rest and in motion. */
module io.nearmiss.geometry {
  requires static org.jspecify;

  exports io.nearmiss.geometry;
}
