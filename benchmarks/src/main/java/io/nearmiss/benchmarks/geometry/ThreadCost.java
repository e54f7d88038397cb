package io.nearmiss.benchmarks.geometry;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * What a query cost its own thread in one iteration. JMH reports the public fields beside its
 * wall-clock score; thread CPU time is what Coal's harness measures.
 */
@State(Scope.Thread)
@AuxCounters(AuxCounters.Type.EVENTS)
public class ThreadCost {
  private static final ThreadMXBean THREAD = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  public double cpuNanos;
  public double bytes;

  long queries;
  private long nanosBefore;
  private long bytesBefore;

  @Setup(Level.Iteration)
  public void start() {
    queries = 0;
    bytesBefore = THREAD.getCurrentThreadAllocatedBytes();
    nanosBefore = THREAD.getCurrentThreadCpuTime();
  }

  @TearDown(Level.Iteration)
  public void stop() {
    cpuNanos = (THREAD.getCurrentThreadCpuTime() - nanosBefore) / (double) queries;
    bytes = (THREAD.getCurrentThreadAllocatedBytes() - bytesBefore) / (double) queries;
  }
}
