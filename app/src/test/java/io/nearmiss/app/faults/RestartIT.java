package io.nearmiss.app.faults;

import static io.nearmiss.app.faults.Patience.await;
import static io.nearmiss.app.host.Ports.LOOPBACK;
import static org.assertj.core.api.Assertions.assertThat;

import io.nearmiss.app.host.Ports;
import io.nearmiss.app.live.TestTopics;
import io.nearmiss.app.monitor.EmbeddedMonitor;
import io.nearmiss.schemas.EndReason;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.EventType;
import java.io.IOException;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The monitor of {@code run}, and its broker, cut off while poses keep coming. */
@Tag("slow")
class RestartIT {
  @TempDir private Path folder;

  @Test
  void aKilledRunResumesFromItsCheckpointAndLosesNothing() throws Exception {
    try (Drill drill = new Drill(folder, new TestTopics())) {
      killAndRestartRun(drill);

      List<Event> events = drill.events();
      Event first = Collections.min(events, Comparator.comparing(Event::getTime));
      assertThat(events).as("it did not start over").containsOnlyOnce(first);
    }
  }

  @Test
  void aKilledRunRepeatsNothingWithExactlyOnce() throws Exception {
    try (Drill drill = new Drill(folder, new TestTopics())) {
      killAndRestartRun(drill, "--exactly-once");

      assertThat(drill.events()).doesNotHaveDuplicates();
    }
  }

  @Test
  void theMonitorOutlastsAKilledBroker() throws Exception {
    int port = freePort();
    try (Jvm broker = broker(port);
        Drill drill = new Drill(folder, new TestTopics(LOOPBACK + ":" + port));
        EmbeddedMonitor monitor = EmbeddedMonitor.start(drill.settings(), state())) {
      drill.begin();

      broker.kill();

      try (Jvm restarted = broker(port)) {
        Undisturbed replay = drill.finish();
        drill.awaitAllOf(replay);
        assertThat(monitor.stop()).isPresent();
        drill.assertMatches(replay);
        restarted.assertAlive();
      }
    }
  }

  @Test
  void aChangedSceneTakesOverAtOneMomentAndLeavesNothingUnchecked() throws Exception {
    String scene = Fleet.CONVOY_WARNED_SCENE;
    try (Drill drill = new Drill(folder, new TestTopics())) {
      drill.changeScene(scene);
      try (EmbeddedMonitor monitor = EmbeddedMonitor.start(drill.settings(), state())) {
        drill.begin();
        assertThat(monitor.stop()).isPresent();
      }

      drill.changeScene(scene.replace("margin: 0.4", "margin: 0.6"));
      try (EmbeddedMonitor monitor = EmbeddedMonitor.start(drill.settings(), state())) {
        drill.assertSceneChangedFrom(scene, () -> assertThat(monitor.stop()).isPresent());
      }
      assertThat(drill.events().stream().distinct())
          .filteredOn(event -> event.getType() == EventType.CLEARED && Fleet.isOfConvoy(event))
          .extracting(Event::getReason)
          .containsExactly(EndReason.RECONFIGURED, EndReason.UNWATCHED);
    }
  }

  private void killAndRestartRun(Drill drill, String... more) throws Exception {
    drill.changeScene(Fleet.WARNED_SCENE);
    List<String> options = new ArrayList<>(drill.options(more));
    options.addAll(List.of("--state=" + state(), "--checkpoint-interval=2s", "--parallelism=2"));
    try (Jvm killed = Jvm.nearmiss(folder, "run", options)) {
      killed.awaitOutput("Watching");
      drill.begin();
      // The next one may have begun before those events.
      long wanted = Checkpoints.newest(state()) + 2;
      await("a checkpoint").until(() -> Checkpoints.newest(state()) >= wanted);
      drill.awaitProgress();

      killed.kill();

      try (Jvm restarted = Jvm.nearmiss(folder, "run", options)) {
        restarted.awaitOutput("Watching");
        assertThat(restarted.output()).containsPattern("Resumed from .*chk-\\d+");
        Undisturbed replay = drill.finish();
        drill.awaitAllOf(replay);
        restarted.stop();
        drill.assertMatches(replay);
        assertThat(replay.events())
            .anyMatch(event -> event.getType() == EventType.WARNING && Fleet.isOfConvoy(event));
      }
    }
  }

  private Jvm broker(int port) throws IOException {
    Jvm broker =
        Jvm.nearmiss(
            folder, "broker", List.of("--port=" + port, "--data=" + folder.resolve("kafka")));
    broker.awaitOutput("Kafka is ready");
    return broker;
  }

  private Path state() {
    return folder.resolve("state");
  }

  private static int freePort() throws IOException {
    try (ServerSocket free = Ports.reserve(LOOPBACK, 0, "--port")) {
      return free.getLocalPort();
    }
  }
}
