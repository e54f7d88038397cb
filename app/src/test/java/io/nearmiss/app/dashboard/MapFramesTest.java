package io.nearmiss.app.dashboard;

import static io.nearmiss.app.dashboard.Samples.SCENE;
import static io.nearmiss.app.dashboard.Samples.event;
import static io.nearmiss.app.dashboard.Samples.freshAt;
import static io.nearmiss.app.dashboard.Samples.pose;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.EventType;
import io.nearmiss.schemas.Vector;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class MapFramesTest {
  private record Dot(int serial, double x, boolean silent) {}

  private record Frame(JsonNode head, List<Dot> dots) {}

  private final DashboardState state = new DashboardState(SCENE, 0);
  private final Fleet fleet = state.fleet;
  private final EncounterLog log = state.encounters;
  private final MapFrames frames = new MapFrames(SCENE, state);

  @Test
  void sendsEachIdOnceAndKeepsMillimetresFarFromTheOrigin() throws IOException {
    fleet.move(pose("ann", 1, 5_000_000.123, 0, "floor"), freshAt(0));
    fleet.move(pose("elsewhere", 1, 0, 0, "yard"), freshAt(0));
    int known = frame(0, 0).dots().get(0).serial();
    fleet.move(pose("bob", 1, 5_000_100.456, 0, "floor"), freshAt(0));

    Frame frame = frame(known, 0);

    assertThat(frame.head().get("ids")).map(JsonNode::asText).containsExactly("bob");
    assertThat(frame.dots().get(0).x()).isCloseTo(5_000_000.123, within(1e-4));
    assertThat(frame.dots().get(1).x()).isCloseTo(5_000_100.456, within(1e-4));
  }

  @Test
  void aBodyThatChangesSiteIsIntroducedThere() throws IOException {
    fleet.move(pose("ann", 1, 0, 0, "yard"), freshAt(0));
    fleet.move(pose("bob", 1, 0, 0, "floor"), freshAt(0));
    int known = frame(0, 0).dots().get(0).serial();

    fleet.move(pose("ann", 2, 0, 0, "floor"), freshAt(0));

    assertThat(frame(known, 0).head().get("ids")).map(JsonNode::asText).containsExactly("ann");
    assertThat(frame(known, 0).dots()).map(Dot::serial).isSorted();
    assertThat(fleet.on("yard")).isEmpty();
  }

  @Test
  void aSilentBodyIsMarkedAndInTheEndForgotten() throws IOException {
    fleet.move(pose("ann", 1, 0, 0, "floor"), freshAt(0));
    assertThat(frame(0, 2_000).dots()).map(Dot::silent).containsExactly(false);

    fleet.tidy(5_000);
    assertThat(frame(0, 5_000).dots()).map(Dot::silent).containsExactly(true);

    fleet.tidy(5_000 + Fleet.LINGER_MILLIS);
    assertThat(fleet.on("floor")).isEmpty();
  }

  @Test
  void anOlderPoseIsBelievedOnlyAfterASilence() {
    fleet.move(pose("ann", 100, 1, 0, "floor"), freshAt(0));

    fleet.move(pose("ann", 99, 2, 0, "floor"), freshAt(100));
    assertThat(fleet.find("ann").pose().x()).isEqualTo(1);

    fleet.move(pose("ann", 50, 3, 0, "floor"), freshAt(5_000));
    assertThat(fleet.find("ann").pose().x()).isEqualTo(3);
  }

  @Test
  void aFloodOfIdsFillsTheMapOnlyUntilTheyFallSilent() {
    for (int i = 0; i < Fleet.MOST_BODIES + 10; i++) {
      fleet.move(pose("tag-" + i, 1, 0, 0, "floor"), freshAt(0));
    }
    assertThat(fleet.on("floor")).hasSize(Fleet.MOST_BODIES);

    fleet.tidy(5_000);
    fleet.move(pose("ann", 6, 0, 0, "floor"), freshAt(5_000));

    assertThat(fleet.on("floor")).map(Fleet.Body::id).containsExactly("ann");
  }

  @Test
  void anOpenEncounterIsMeasuredBetweenTheNewestPoses() throws IOException {
    Event event = event("e", 0, EventType.NEAR_MISS, 1, 0.5);
    event.setB("rack");
    log.add(event, 0);
    assertThat(frame(0, 0).head().at("/links/0/distance").asDouble()).isEqualTo(0.5);

    fleet.move(pose("amr-1", 2, 0, 8.25, "floor"), freshAt(0));

    JsonNode link = frame(0, 0).head().at("/links/0");
    assertThat(link.get("distance").asDouble()).isEqualTo(0.25);
    assertThat(link.at("/pointA/1").asDouble()).isEqualTo(8.75);
    assertThat(link.at("/pointB/1").asDouble()).isEqualTo(9);
  }

  @Test
  void aWarningCountsDownAndCarriesItsBodiesOn() throws IOException {
    Event warning = event("w", 0, EventType.WARNING, 4, 3);
    warning.setTimeToContact(3.0);
    warning.setContactPoint(new Vector(14.5, 0.0, 0.0));
    log.add(warning, 0);
    for (int tick = 0; tick <= 50; tick++) {
      fleet.move(pose("amr-1", tick / 10.0, tick / 5.0, 0, "floor"), freshAt(0));
    }

    JsonNode foresight = frame(0, 0).head().at("/links/0/foresight");

    assertThat(foresight.get("countdown").asDouble()).isEqualTo(2);
    assertThat(foresight.at("/paths/0/0/0").asDouble()).isEqualTo(10);
    assertThat(foresight.at("/paths/0/1/0").asDouble()).isCloseTo(14, within(1e-3));
  }

  @Test
  void theSearchPutsTheExactIdFirst() {
    for (String id : List.of("amr-10", "AMR-1", "ann", "amr-1")) {
      fleet.move(pose(id, 1, 0, 0, "floor"), freshAt(0));
    }

    assertThat(fleet.search("amr-1", 5))
        .map(Fleet.Body::id)
        .containsExactly("amr-1", "AMR-1", "amr-10");
  }

  private Frame frame(int known, long now) throws IOException {
    ByteBuffer bytes = ByteBuffer.wrap(frames.of("floor", known, now));
    byte[] json = new byte[bytes.getInt()];
    bytes.get(json);
    JsonNode head = new ObjectMapper().readTree(json);
    List<Dot> dots = new ArrayList<>();
    for (int at = bytes.position(); at < bytes.limit(); at += MapFrames.BODY_BYTES) {
      double x = head.at("/origin/0").asDouble() + bytes.getFloat(at + 4);
      dots.add(new Dot(bytes.getInt(at), x, bytes.getShort(at + 26) != 0));
    }
    return new Frame(head, dots);
  }
}
