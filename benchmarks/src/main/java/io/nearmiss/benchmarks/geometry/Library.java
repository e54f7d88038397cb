package io.nearmiss.benchmarks.geometry;

import io.nearmiss.benchmarks.geometry.Workload.Pair;
import io.nearmiss.geometry.Proximity;
import io.nearmiss.geometry.Separation;
import io.nearmiss.geometry.Transform;
import io.nearmiss.geometry.TransformedShape;
import io.nearmiss.geometry.Workspace;
import java.util.List;
import java.util.function.DoubleSupplier;

/** The libraries that are timed inside the JVM. Public for the code that JMH generates. */
public enum Library {
  NEARMISS,
  EUCLID;

  /** For each pair, a query that poses both shapes and finds their signed distance from cold. */
  List<DoubleSupplier> queries(List<Pair> pairs) {
    if (this == EUCLID) {
      return pairs.stream().map(new EuclidQueries()::query).toList();
    }
    Workspace workspace = new Workspace();
    Separation out = new Separation();
    return pairs.stream().map(pair -> query(pair, out, workspace)).toList();
  }

  int countRight(List<Pair> pairs) {
    List<DoubleSupplier> queries = queries(pairs);
    int right = 0;
    for (int i = 0; i < pairs.size(); i++) {
      right += pairs.get(i).accepts(queries.get(i).getAsDouble()) ? 1 : 0;
    }
    return right;
  }

  private static DoubleSupplier query(Pair pair, Separation out, Workspace workspace) {
    TransformedShape a = new TransformedShape(pair.a().shape());
    TransformedShape b = new TransformedShape(pair.b().shape());
    Transform poseA = pair.a().placement();
    Transform poseB = pair.b().placement();
    return () -> {
      a.setPose(poseA);
      b.setPose(poseB);
      return Proximity.signedDistance(a, b, out, workspace);
    };
  }
}
