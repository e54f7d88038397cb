package io.nearmiss.app.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.nearmiss.app.live.Command;
import io.nearmiss.app.live.TestTopics;
import io.nearmiss.schemas.WireFormat;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the command does without an MQTT broker. */
class BridgeIT {
  @TempDir Path folder;

  @Test
  void carriesMavlinkFromSendersThatCutTheirFramesAnywhere() throws IOException {
    Path scene =
        Files.writeString(
            folder.resolve("scene.yaml"),
            """
            origin: {lat: 47, lon: 8, alt: 400}
            models: {drone: {match: '*', shape: {type: sphere, radius: 1}}}
            """);
    // GLOBAL_POSITION_INT: system 1 in version 1, 30 m above the origin; system 10 in version 2,
    // 0.001 degrees north of it; and system 3 with no fix.
    byte[] first =
        HexFormat.of()
            .parseHex("fe1c00010121e803000080a1031c00b4c404b08f0600000000000000000000000000bb98");
    byte[] second =
        HexFormat.of().parseHex("fd0f0000000a01210000e803000090c8031c00b4c404801a065f53");
    byte[] noFix = HexFormat.of().parseHex("fd020000000301210000e8039103");
    try (TestTopics topics = new TestTopics();
        Command bridge =
            Command.start(topics.arguments("bridge", "--mavlink", 0, "--scene", scene))
                .awaitSaying("Listening for MAVLink on udp://127.0.0.1:");
        DatagramSocket one = socketTo(bridge);
        DatagramSocket other = socketTo(bridge)) {
      one.send(new DatagramPacket(first, 0, 9));
      other.send(new DatagramPacket(second, second.length));
      one.send(new DatagramPacket(first, 9, first.length - 9));
      other.send(new DatagramPacket(noFix, noFix.length));

      Map<String, byte[]> records = new HashMap<>();
      TestTopics.awaitThat(() -> topics.records(topics.poseTopic()), all -> all.size() == 3)
          .forEach(record -> records.put(new String(record.key(), UTF_8), record.value()));
      assertThat(records).containsOnlyKeys("1", "10", "3");
      assertThat(WireFormat.POSES.decode(records.get("1")).getZ()).isCloseTo(30, within(1e-3));
      assertThat(WireFormat.POSES.decode(records.get("10")).getY()).isCloseTo(111.18, within(0.01));
      assertThat(bridge.stop()).isZero();
      assertThat(bridge.err()).contains("has no fix", "read 2 poses. Unusable: 1.");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --mqtt-version 5                                        | give a feed
          --mqtt 127.0.0.1:1                                      | needs --subscribe
          --subscribe a                                           | needs --mqtt
          --mqtt 127.0.0.1:1 --subscribe a/#/b                    | --subscribe:
          --mqtt http://127.0.0.1:1 --subscribe a                 | must start with mqtt://
          --mqtt mqtt://me:hunter2@127.0.0.1:1 --subscribe a      | --mqtt-password-file
          --mqtt 127.0.0.1:1 --subscribe a --mqtt-ca ca.pem       | mqtts://
          --mqtt mqtts://127.0.0.1:1 --subscribe a --mqtt-ca none | --mqtt-ca
          --mavlink 99999                                         | must look like
          --mavlink 0                                             | with an origin
          """)
  void refusesFlagsThatCannotWorkBeforeItTalksToAnyone(String flags, String advice) {
    Command bridge = Command.start(("bridge --kafka 127.0.0.1:1 " + flags).split(" "));

    assertThat(bridge.status()).isEqualTo(2);
    assertThat(bridge.err()).contains(advice).doesNotContain("hunter2").hasLineCount(1);
  }

  private static DatagramSocket socketTo(Command bridge) throws IOException {
    String port = bridge.err().replaceFirst("(?s).*udp://127.0.0.1:(\\d+).*", "$1");
    DatagramSocket socket =
        new DatagramSocket(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(port)));
    return socket;
  }
}
