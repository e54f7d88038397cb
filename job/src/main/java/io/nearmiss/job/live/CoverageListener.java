package io.nearmiss.job.live;

import io.nearmiss.core.coverage.Coverage;
import java.io.Serializable;

/** Is shown the live job's account of coverage, on the task's thread, about once a second. */
public interface CoverageListener extends Serializable {
  /** The account goes on changing once this returns, so it must not be kept. */
  void see(Coverage coverage);
}
