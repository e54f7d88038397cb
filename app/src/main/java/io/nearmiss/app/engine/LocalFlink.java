package io.nearmiss.app.engine;

import io.nearmiss.core.text.UnusableInputException;
import org.apache.flink.configuration.BlobServerOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.configuration.WebOptions;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;

/** A real Flink inside this process, with every port on loopback. */
public final class LocalFlink {
  private static final String LOOPBACK = "127.0.0.1";

  private static final int MOST_SLOTS = 32;
  private static final int FEW_SLOTS = 2;

  private LocalFlink() {}

  /** Refuses a parallelism that one process is not fit for. */
  public static void checkParallelism(int parallelism) {
    if (parallelism < 1 || parallelism > MOST_SLOTS) {
      throw new UnusableInputException(
          "--parallelism must be from 1 to " + MOST_SLOTS + " in one process, not " + parallelism);
    }
  }

  /** Starts a cluster with the given number of slots. The caller closes it. */
  public static MiniCluster start(Configuration settings, int slots) throws Exception {
    Configuration configuration = new Configuration(settings);
    configuration.set(RestOptions.BIND_ADDRESS, LOOPBACK);
    configuration.set(RestOptions.ADDRESS, LOOPBACK);
    configuration.set(RestOptions.BIND_PORT, "0");
    configuration.set(JobManagerOptions.BIND_HOST, LOOPBACK);
    configuration.set(TaskManagerOptions.BIND_HOST, LOOPBACK);
    configuration.set(TaskManagerOptions.HOST, LOOPBACK);
    // Each shuffle needs buffers for every pair of instances. Where those are few, they can be
    // large.
    long scale = slots <= FEW_SLOTS ? 8 : 1;
    MemorySize network = MemorySize.ofMebiBytes(48 + scale * slots * (4L + slots / 2));
    configuration.set(TaskManagerOptions.NETWORK_MEMORY_MIN, network);
    configuration.set(TaskManagerOptions.NETWORK_MEMORY_MAX, network);
    configuration.set(TaskManagerOptions.MEMORY_SEGMENT_SIZE, new MemorySize(scale * 32L * 1024));
    // Tasks would look for an offloaded scene at the host's own address, where nothing listens.
    configuration.set(BlobServerOptions.OFFLOAD_MINSIZE, Integer.MAX_VALUE);
    configuration.set(WebOptions.SUBMIT_ENABLE, false);
    MiniCluster cluster =
        new MiniCluster(
            new MiniClusterConfiguration.Builder()
                .setConfiguration(configuration)
                .setCommonBindAddress(LOOPBACK)
                .setNumTaskManagers(1)
                .setNumSlotsPerTaskManager(slots)
                .build());
    cluster.start();
    return cluster;
  }
}
