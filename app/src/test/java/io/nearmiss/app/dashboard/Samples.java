package io.nearmiss.app.dashboard;

import io.nearmiss.core.pose.ReceivedPose;
import io.nearmiss.core.pose.RecordSource;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.scene.SceneSource;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.EventType;
import io.nearmiss.schemas.Status;
import io.nearmiss.schemas.StatusType;
import io.nearmiss.schemas.Vector;
import java.time.Instant;
import org.apache.kafka.common.TopicPartition;

/** Records for the dashboard's tests. Times are in seconds. */
final class Samples {
  static final SceneSource SOURCE =
      new SceneSource(
          "scene.yaml",
          """
          max_gap: 2s
          models:
            amr: {match: "amr-*", class: robot, shape: {type: box, size: [1, 1, 1]}}
            person: {match: "*", shape: {type: sphere, radius: 0.5}}
          obstacles:
            rack: {class: rack, shape: {type: box, size: [2, 2, 2], position: [0, 10, 0]}}
          frames:
            vendor-map: {site: floor, position: [100, 0, 0]}
          """,
          null);
  static final Scene SCENE = SOURCE.parse();
  static final TopicPartition PARTITION = new TopicPartition("poses", 0);

  private Samples() {}

  static ReceivedPose pose(String body, double time, double x, double y, String site) {
    return new ReceivedPose(
        Math.round(time * 1e6),
        body,
        x,
        y,
        0,
        0,
        0,
        0,
        1,
        site,
        "",
        "",
        RecordSource.inFile("", 0));
  }

  /** An event of amr-1 and ann on the site "floor". */
  static Event event(String encounter, int seq, EventType type, double time, double distance) {
    Event event = new Event();
    event.setEncounter(encounter);
    event.setSeq(seq);
    event.setType(type);
    event.setTime(instant(time));
    event.setSite("floor");
    event.setA("amr-1");
    event.setB("ann");
    event.setClassA("robot");
    event.setClassB("person");
    event.setDistance(distance);
    event.setThreshold(0.5);
    event.setPointA(new Vector(1.0, 0.0, 0.0));
    event.setPointB(new Vector(1 + distance, 0.0, 0.0));
    event.setNormal(new Vector(1.0, 0.0, 0.0));
    return event;
  }

  static Status status(StatusType type, String body, double time) {
    Status status = new Status();
    status.setType(type);
    status.setBody(body);
    status.setTime(instant(time));
    status.setDetail(type == StatusType.HEARTBEAT ? "" : "detail");
    return status;
  }

  static Arrival freshAt(long millis) {
    return new Arrival(PARTITION, 0, millis, true);
  }

  static Instant instant(double seconds) {
    return Instant.EPOCH.plusNanos(Math.round(seconds * 1e9));
  }
}
