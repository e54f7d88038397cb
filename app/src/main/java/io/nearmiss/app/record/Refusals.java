package io.nearmiss.app.record;

import io.nearmiss.core.pose.RecordSource;
import io.nearmiss.formats.sort.Codec;
import io.nearmiss.formats.sort.ExternalSorter;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import org.apache.avro.io.Decoder;
import org.apache.avro.io.Encoder;
import org.apache.kafka.common.TopicPartition;

/**
 * Matches the live monitor's refusals with the poses of a recording, by their places in the topic.
 * A refusal may come before or after its pose, once or often. Memory does not grow with either.
 */
final class Refusals implements AutoCloseable {
  private static final int MOST_AHEAD = 100_000;

  /** In place of a pose's number in the file, so that a refusal sorts just before its pose. */
  private static final long REFUSAL = -1;

  private record Place(int partition, long offset) {}

  private record Mark(Place place, long number) {}

  private static final Codec<Mark> MARKS =
      new Codec<>() {
        @Override
        public void write(Mark mark, Encoder out) throws IOException {
          out.writeInt(mark.place().partition());
          out.writeLong(mark.place().offset());
          out.writeLong(mark.number());
        }

        @Override
        public Mark read(Decoder in) throws IOException {
          return new Mark(new Place(in.readInt(), in.readLong()), in.readLong());
        }
      };

  private static final Codec<Long> NUMBERS =
      new Codec<>() {
        @Override
        public void write(Long number, Encoder out) throws IOException {
          out.writeLong(number);
        }

        @Override
        public Long read(Decoder in) throws IOException {
          return in.readLong();
        }
      };

  private final Map<TopicPartition, Integer> partitions = new HashMap<>();
  private final Map<Integer, Long> lastRead = new HashMap<>();

  /** Refusals of poses that are yet to be read, which then need never be written. */
  private final Set<Place> ahead = new HashSet<>();

  private final ExternalSorter<Mark> marks =
      new ExternalSorter<>(
          Comparator.comparingInt((Mark mark) -> mark.place().partition())
              .thenComparingLong(mark -> mark.place().offset())
              .thenComparingLong(Mark::number),
          MARKS);
  private final ExternalSorter<Long> refused = new ExternalSorter<>(Long::compare, NUMBERS);
  private boolean anyMarked;

  void add(String topic, int partition, long offset) {
    Place place = place(topic, partition, offset);
    if (offset > lastRead.getOrDefault(place.partition(), -1L) && ahead.size() < MOST_AHEAD) {
      ahead.add(place);
    } else {
      marks.add(new Mark(place, REFUSAL));
      anyMarked = true;
    }
  }

  /** Takes the place of each record that is read, and returns whether it is known to be refused. */
  boolean isRefused(RecordSource source) {
    Place place = place(source);
    lastRead.put(place.partition(), place.offset());
    return ahead.remove(place);
  }

  void written(RecordSource source, long number) {
    marks.add(new Mark(place(source), number));
  }

  /** The numbers of the poses that were written and refused, in order. Call it once, at the end. */
  Iterator<Long> writtenInVain() {
    Place lastRefused = null;
    for (Iterator<Mark> all = marks.sorted(); anyMarked && all.hasNext(); ) {
      Mark mark = all.next();
      if (mark.number() == REFUSAL) {
        lastRefused = mark.place();
      } else if (mark.place().equals(lastRefused)) {
        refused.add(mark.number());
      }
    }
    return refused.sorted();
  }

  @Override
  public void close() {
    try (refused) {
      marks.close();
    }
  }

  private Place place(RecordSource source) {
    return place(source.name(), source.partition(), source.position());
  }

  private Place place(String topic, int partition, long offset) {
    return new Place(
        partitions.computeIfAbsent(
            new TopicPartition(topic, partition), unused -> partitions.size()),
        offset);
  }
}
