package io.nearmiss.geometry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class WorkspaceTest {
  private static final double[] TRIANGLE = {0, 0, 2, 0, 0, 2};

  private final Workspace workspace = new Workspace();
  private final Separation out = new Separation();
  private final TransformedShape cube =
      new TransformedShape(new Box(1, 1, 1), Transform.at(1, 0, 0));
  private Runnable duringQuery = () -> {};
  private double radius = 1;
  private final TransformedShape ball =
      new TransformedShape(
          new CustomShape(
              (dx, dy, dz, point) -> {
                duringQuery.run();
                double scale = radius / Math.sqrt(dx * dx + dy * dy + dz * dz);
                point[0] = scale * dx;
                point[1] = scale * dy;
                point[2] = scale * dz;
              }));

  @Test
  void allocatesNothingOnceWarm() {
    List<PosedPair> pairs = pairs(500);
    List<TransformedShape> firsts = pairs.stream().map(PosedPair::first).toList();
    List<TransformedShape> seconds = pairs.stream().map(PosedPair::second).toList();
    ThreadMXBean thread = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    // The JVM itself allocates on this thread now and then, while it links and compiles.
    long least = Long.MAX_VALUE;
    for (int round = 0; round < 10 && least > 0; round++) {
      long before = thread.getCurrentThreadAllocatedBytes();
      for (int i = 0; i < pairs.size(); i++) {
        TransformedShape a = firsts.get(i);
        TransformedShape b = seconds.get(i);
        a.setPose(pairs.get(i).poseA());
        Proximity.signedDistance(a, b, out, workspace);
        Proximity.distance(a, b, out, workspace);
        Proximity.overlapsPadded(a, b, 0.1, workspace);
        Vertices.XY.penetration(TRIANGLE, TRIANGLE, out, workspace);
      }
      least = Math.min(least, thread.getCurrentThreadAllocatedBytes() - before);
    }
    assertThat(least).isZero();
  }

  @Test
  void earlierQueriesChangeNoBitOfAnAnswer() {
    Separation fresh = new Separation();
    for (PosedPair pair : pairs(2000)) {
      Proximity.signedDistance(pair.first(), pair.second(), out, workspace);
      Proximity.signedDistance(pair.first(), pair.second(), fresh);
      assertThat(out).hasToString(fresh.toString());
    }
  }

  @Test
  void refusesReentrantUse() {
    duringQuery = () -> Proximity.overlaps(cube, cube, workspace);
    assertThatIllegalStateException().isThrownBy(this::query).withMessageContaining("in use");
    assertStillUsable();
  }

  @Test
  void refusesReentrantUseEvenForShapesThatNeedNoScratch() {
    TransformedShape sphere = new TransformedShape(new Sphere(1));
    duringQuery = () -> Proximity.signedDistance(sphere, sphere, new Separation(), workspace);
    assertThatIllegalStateException().isThrownBy(this::query).withMessageContaining("in use");
    assertStillUsable();
  }

  @Test
  void refusesAnotherThread() {
    duringQuery =
        () -> CompletableFuture.runAsync(() -> Proximity.overlaps(cube, cube, workspace)).join();
    assertThatThrownBy(this::query).hasCauseInstanceOf(IllegalStateException.class);
    assertStillUsable();
  }

  @Test
  void survivesASupportFunctionThatFailsAtAnyStep() {
    for (int steps = 1; steps < 10; steps++) {
      int[] left = {steps};
      duringQuery = () -> radius = --left[0] == 0 ? Double.NaN : 1;
      assertThatIllegalArgumentException()
          .isThrownBy(this::query)
          .withMessageContaining("support point");
      assertStillUsable();
    }
  }

  private double query() {
    return Proximity.signedDistance(ball, cube, out, workspace);
  }

  private void assertStillUsable() {
    duringQuery = () -> radius = 1;
    assertThat(query()).isCloseTo(-0.5, within(1e-6));
  }

  private static List<PosedPair> pairs(int count) {
    SplittableRandom random = new SplittableRandom(10);
    List<PosedPair> pairs = new ArrayList<>();
    while (pairs.size() < count) {
      pairs.add(
          PosedPair.random(
              Specimen.random(random), Specimen.random(random), random, new Workspace()));
    }
    return pairs;
  }
}
