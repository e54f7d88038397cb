package io.nearmiss.app.dashboard;

import io.javalin.http.NotFoundResponse;
import io.javalin.http.ServiceUnavailableResponse;
import io.nearmiss.app.excerpt.Excerpt;
import io.nearmiss.app.history.PoseHistory;
import io.nearmiss.app.history.StoredIncident;
import io.nearmiss.app.incident.Incident;
import io.nearmiss.core.text.UnusableInputException;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/** Answers the questions that take a search of Kafka, a few at a time. Thread-safe. */
final class Archive {
  private static final int MOST_AT_ONCE = 2;
  private static final long QUEUE_MILLIS = 5_000;
  private static final int MOST_RECALLED = 100;
  private static final String NO_POSES = "The poses of this encounter are not in Kafka.";

  private final PoseTopics topics;
  private final PoseHistory history;
  private final DashboardState state;
  private final Semaphore searches = new Semaphore(MOST_AT_ONCE, true);

  /** Encounters that were too old for the log, from the one that was asked for longest ago. */
  private final Map<String, KnownEncounter> recalled =
      Collections.synchronizedMap(
          new LinkedHashMap<>(MOST_RECALLED, 1, true) {
            @Override
            protected boolean removeEldestEntry(Map.Entry<String, KnownEncounter> eldest) {
              return size() > MOST_RECALLED;
            }
          });

  Archive(PoseTopics topics, DashboardState state) {
    this.topics = topics;
    this.history = new PoseHistory(topics.kafka(), topics.scene(), topics::newDecoder);
    this.state = state;
  }

  /** An encounter's address works for as long as the event topic holds it. */
  KnownEncounter encounter(String id) throws InterruptedException {
    Optional<KnownEncounter> held =
        Stream.of(recalled.get(id), state.encounters.find(id))
            .filter(Objects::nonNull)
            .reduce(KnownEncounter::plus);
    if (held.isPresent()) {
      return held.get();
    }
    StoredIncident stored =
        search(() -> StoredIncident.find(topics.kafka(), id))
            .orElseThrow(
                () -> new NotFoundResponse("The event topic holds no encounter with this id."));
    KnownEncounter found = new KnownEncounter(stored, false);
    recalled.put(id, found);
    return found;
  }

  List<Playback.Sample> playback(KnownEncounter encounter, long moment)
      throws InterruptedException {
    Playback playback = new Playback(topics.scene(), encounter, moment);
    Set<TopicPartition> likely = partitionsOf(encounter.incident());
    List<Playback.Sample> samples =
        playback.samples(
            search(() -> history.of(encounter.stored(), playback.from, playback.to, likely)));
    if (samples.stream().allMatch(sample -> sample.gap() == null)) {
      throw new NotFoundResponse(NO_POSES);
    }
    return samples;
  }

  Excerpt excerpt(KnownEncounter encounter, long moment) throws InterruptedException {
    return search(() -> Excerpt.around(moment, encounter.stored(), history, topics.scene()))
        .orElseThrow(() -> new NotFoundResponse(NO_POSES));
  }

  private <T> T search(Supplier<T> search) throws InterruptedException {
    if (!searches.tryAcquire(QUEUE_MILLIS, TimeUnit.MILLISECONDS)) {
      throw new ServiceUnavailableResponse("Other searches of Kafka are under way. Try again.");
    }
    try {
      return search.get();
    } catch (KafkaException e) {
      throw new ServiceUnavailableResponse("Kafka did not answer in time. Try again.");
    } catch (UnusableInputException e) {
      throw new NotFoundResponse(String.valueOf(e.getMessage()));
    } finally {
      searches.release();
    }
  }

  /**
   * Where the bodies' poses have been seen to go, or none if that is not known. Hashing the key
   * would be a guess: Java's and librdkafka's producers disagree, and bridges use other keys.
   */
  private Set<TopicPartition> partitionsOf(Incident incident) {
    Set<TopicPartition> partitions = new HashSet<>();
    for (String id : List.of(incident.a(), incident.b())) {
      Fleet.Body body = state.fleet.find(id);
      if (body != null && !body.scattered()) {
        partitions.add(body.arrival().partition());
      } else if (!topics.scene().hasObstacle(id)) {
        return Set.of();
      }
    }
    return partitions;
  }
}
