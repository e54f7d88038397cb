package io.nearmiss.job.flow;

import io.nearmiss.job.scene.Scene;
import io.nearmiss.job.scene.SceneSource;
import io.nearmiss.job.space.Grid;
import io.nearmiss.job.text.UnusableInputException;
import io.nearmiss.job.watch.Padding;
import io.nearmiss.job.watch.Watch;
import java.io.Serializable;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What the three stages need to know.
 *
 * @param cellSize metres; null lets the scene decide
 * @param reorder how long each pose waits for older ones of its body
 * @param lateness how far the source keeps the watermark behind what it has read everywhere
 */
public record FlowSettings(
    SceneSource scene, @Nullable Double cellSize, Duration reorder, Duration lateness)
    implements Serializable {
  private static final double LEAST_CELL_SIZE = 0.1;

  public FlowSettings {
    if (cellSize != null && !(cellSize >= LEAST_CELL_SIZE && Double.isFinite(cellSize))) {
      throw new UnusableInputException(
          "--cell-size must be at least " + LEAST_CELL_SIZE + " m, not " + cellSize);
    }
  }

  /** For a source whose watermark lags by no more than the poses wait. */
  public FlowSettings(SceneSource scene, @Nullable Double cellSize, Duration reorder) {
    this(scene, cellSize, reorder, reorder);
  }

  /** The cell size that is used. */
  public double resolvedCellSize() {
    return grid(scene.parse()).cellSize();
  }

  Grid grid(Scene parsed) {
    return new Grid(cellSize != null ? cellSize : Padding.suitableCellSize(new Watch(parsed)));
  }
}
