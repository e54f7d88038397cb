package io.nearmiss.app.live;

import static org.assertj.core.api.Assertions.assertThat;

import io.nearmiss.app.broker.EmbeddedBroker;
import io.nearmiss.app.host.Ports;
import io.nearmiss.job.kafka.KafkaConnection;
import io.nearmiss.job.kafka.PosePublisher;
import io.nearmiss.schemas.Pose;
import java.io.IOException;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a newcomer is told when the first try goes wrong. */
class FirstContactIT {
  @TempDir private Path folder;

  @Test
  @Tag("slow")
  void everyCommandSaysWhatToDoAboutABrokerThatDoesNotAnswer() throws IOException {
    try (ServerSocket silent = Ports.reserve(Ports.LOOPBACK, 0, "")) {
      String address = Ports.LOOPBACK + ":" + silent.getLocalPort();
      List<Command> commands =
          List.of(
              Command.start("run", "--kafka", address, "--state", "" + folder.resolve("state")),
              Command.start("events", "--kafka", address),
              Command.start("publish", "--kafka", address, "poses.csv"),
              Command.start("record", "--kafka", address, "--out", "" + folder.resolve("a.avro")));
      for (Command command : commands) {
        assertRefused(command, address + " does not answer", "nearmiss broker");
      }
    }
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  @Tag("slow")
  void runTellsOfABrokerThatGoesAwayAndComesBack() {
    Path data = folder.resolve("data");
    EmbeddedBroker first = EmbeddedBroker.start(0, data);
    try (first;
        Command run = Command.start("run", "--kafka", first.bootstrap(), "--state", "" + folder)) {
      run.awaitSaying("Watching");
      first.close();
      run.awaitSaying("does not answer, so nothing is being watched");
      try (EmbeddedBroker second = EmbeddedBroker.start(first.port(), data)) {
        try (PosePublisher fleet = KafkaConnection.to(second.bootstrap()).posePublisher()) {
          Iterator<Pose> poses = Couples.of(0, 0, 600).iterator();
          TestTopics.awaitThat(
              () -> {
                fleet.publish(poses.next());
                return run.err();
              },
              said -> said.contains("Recovered"));
        }
        assertThat(run.stop()).isZero();
        assertThat(run.err()).contains(second.bootstrap(), "The state is saved");
      }
    }
  }

  @Test
  void aPortInUseIsNamedWithItsOption() throws IOException {
    try (ServerSocket taken = Ports.reserve(Ports.LOOPBACK, 0, "")) {
      String port = String.valueOf(taken.getLocalPort());

      assertRefused(Command.start("broker", "--port", port, "--data", "" + folder), port, "--port");
      assertRefused(
          Command.start("run", "--kafka", SuiteKafka.bootstrap(), "--metrics-port", port),
          port,
          "--metrics-port");
    }
  }

  @Test
  void aDamagedSavepointStopsTheStart() throws IOException {
    Path savepoint = Files.createDirectory(folder.resolve("savepoint"));
    try (TestTopics topics = new TestTopics()) {
      String[] run =
          topics.arguments(
              "run", "--state", folder.resolve("state"), "--from-savepoint", savepoint);

      assertRefused(Command.start(run), "--from-savepoint", "_metadata");
      Files.writeString(savepoint.resolve("_metadata"), "not a savepoint");
      assertRefused(Command.start(run), "could not resume from " + savepoint);
    }
  }

  private static void assertRefused(Command command, String... words) {
    assertThat(command.status()).as(command::err).isEqualTo(2);
    assertThat(command.err()).contains(words).doesNotContain("\tat ");
  }
}
