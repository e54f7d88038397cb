package io.nearmiss.app.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.nearmiss.app.live.TestTopics;
import io.nearmiss.app.monitor.EmbeddedMonitor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** The job's jar as an application, which is how Flink's Kubernetes operator runs it. */
@Tag("slow")
@EnabledIfSystemProperty(
    named = Distribution.HOME_PROPERTY,
    matches = ".+",
    disabledReason = "only a real distribution has the entry point")
class ApplicationModeIT {
  @TempDir(cleanup = CleanupMode.ON_SUCCESS)
  private Path folder;

  /** The operator upgrades by giving Flink the new savepoint, and the job its old arguments. */
  @Test
  void anUpgradeGoesOnFromTheClustersSavepointAndNotFromAnOlderOneInTheArguments()
      throws Exception {
    try (PushGateway metrics = new PushGateway();
        Drill drill = new Drill(folder, new TestTopics());
        EmbeddedMonitor local = EmbeddedMonitor.start(drill.settings(), folder.resolve("local"))) {
      drill.begin();
      Path older = Files.move(local.stop().orElseThrow(), folder.resolve("older"));
      Path newer;
      try (EmbeddedMonitor next =
          EmbeddedMonitor.start(drill.settings(), folder.resolve("next"), older, null)) {
        drill.awaitProgress();
        newer = next.stop().orElseThrow();
      }

      try (Cluster cluster =
          Cluster.application(
              Files.createDirectory(folder.resolve("flink")),
              metrics.url(),
              List.of("-Dexecution.state-recovery.path=" + newer.toUri()),
              drill.options("--state=" + folder.resolve("state"), "--from-savepoint=" + older))) {
        String job = cluster.awaitJob();
        Undisturbed replay = drill.finish();
        drill.awaitAllOf(replay);
        cluster.checkpoint(job);

        drill.assertMatches(replay);
        assertThat(drill.events()).doesNotHaveDuplicates();
        assertThat(cluster.logs()).anyMatch(log -> log.contains("--from-savepoint is passed over"));
      }
    }
  }
}
