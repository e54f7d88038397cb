package io.nearmiss.app.history;

import io.nearmiss.app.incident.Incident;
import io.nearmiss.job.kafka.KafkaConnection;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * An incident that was read from the event topic.
 *
 * @param stamped the Kafka timestamp of its earliest event, near which its poses lie
 */
public record StoredIncident(Incident incident, long stamped) {

  /** Reads the whole event topic, since nothing in an id tells where its events are. */
  public static Optional<StoredIncident> find(KafkaConnection kafka, String id) {
    List<StoredIncident> pieces = new ArrayList<>();
    var unused =
        TopicHistory.read(
            kafka,
            kafka.topics().events(),
            TopicHistory.decodable(
                kafka::decodeEvent,
                (event, stamped) -> {
                  if (event.getEncounter().equals(id) && Incident.understands(event)) {
                    pieces.add(new StoredIncident(Incident.of(event), stamped));
                  }
                }));
    return pieces.stream().reduce(StoredIncident::plus);
  }

  public StoredIncident plus(StoredIncident other) {
    return new StoredIncident(incident.plus(other.incident), Math.min(stamped, other.stamped));
  }
}
