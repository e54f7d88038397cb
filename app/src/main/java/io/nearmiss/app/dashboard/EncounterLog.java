package io.nearmiss.app.dashboard;

import io.nearmiss.app.history.StoredIncident;
import io.nearmiss.app.incident.Incident;
import io.nearmiss.app.incident.Outcome;
import io.nearmiss.schemas.Event;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The open encounters and the newest closed ones, with repeated events removed. Thread-safe. */
final class EncounterLog {
  static final int MOST_OPEN = 50_000;
  static final int MOST_CLOSED = 10_000;

  /** Partitions are read in no particular order, so the order of arrival would mislead. */
  private static final Comparator<KnownEncounter> NEWEST_FIRST =
      Comparator.comparingLong((KnownEncounter encounter) -> encounter.incident().lastAlert())
          .thenComparing(KnownEncounter::id)
          .reversed();

  private final Map<String, KnownEncounter> byId = new HashMap<>();
  private final NavigableSet<KnownEncounter> open = new TreeSet<>(NEWEST_FIRST);

  /** An encounter that was open for long must not be dropped as it closes. */
  private static final Comparator<KnownEncounter> LAST_ENDED_FIRST =
      Comparator.comparingLong((KnownEncounter encounter) -> encounter.incident().end())
          .thenComparing(KnownEncounter::id)
          .reversed();

  /** Each outcome has room of its own, so that no flood of warnings pushes a collision out. */
  private final Map<Outcome, NavigableSet<KnownEncounter>> closed = new EnumMap<>(Outcome.class);

  private final Map<String, Integer> countBySite = new HashMap<>();
  private boolean overflowed;

  /** Returns false for a repeat, and for a type of event that is newer than this release. */
  synchronized boolean add(Event event, long stamped) {
    if (!Incident.understands(event)) {
      return false;
    }
    KnownEncounter before = byId.get(event.getEncounter());
    KnownEncounter news =
        new KnownEncounter(new StoredIncident(Incident.of(event), stamped), false);
    KnownEncounter after = before == null ? news : before.plus(news);
    if (before != null && before.incident().equals(after.incident())) {
      return false;
    }
    store(after);
    return true;
  }

  /** Closes open encounters whose ENDED will never come. If it comes after all, it is used. */
  synchronized void abandon(Predicate<KnownEncounter> isOver) {
    open.stream().filter(isOver).toList().forEach(encounter -> store(encounter.abandon()));
  }

  synchronized @Nullable KnownEncounter find(String id) {
    return byId.get(id);
  }

  synchronized List<KnownEncounter> open() {
    return List.copyOf(open);
  }

  /**
   * The open ones, from the gravest, and then the closed ones. Among equals the newest is first.
   */
  synchronized List<KnownEncounter> matching(Predicate<KnownEncounter> filter) {
    return Stream.concat(
            open.stream()
                .filter(filter)
                .sorted(
                    Comparator.comparing((KnownEncounter each) -> each.incident().outcome())
                        .reversed()),
            closed.values().stream().flatMap(Set::stream).filter(filter).sorted(NEWEST_FIRST))
        .toList();
  }

  /** The sites of the encounters that are held. */
  synchronized List<String> sites() {
    return List.copyOf(countBySite.keySet());
  }

  /** Whether an open encounter has ever been dropped for lack of room. */
  synchronized boolean hasOverflowed() {
    return overflowed;
  }

  private void store(KnownEncounter encounter) {
    KnownEncounter before = byId.put(encounter.id(), encounter);
    if (before != null) {
      placeOf(before).remove(before);
    } else {
      countBySite.merge(encounter.incident().site(), 1, Integer::sum);
    }
    placeOf(encounter).add(encounter);
    overflowed |= open.size() > MOST_OPEN;
    trim(placeOf(encounter), encounter.isOpen() ? MOST_OPEN : MOST_CLOSED);
  }

  private NavigableSet<KnownEncounter> placeOf(KnownEncounter encounter) {
    return encounter.isOpen()
        ? open
        : closed.computeIfAbsent(
            encounter.incident().outcome(), unused -> new TreeSet<>(LAST_ENDED_FIRST));
  }

  private void trim(NavigableSet<KnownEncounter> encounters, int most) {
    if (encounters.size() > most) {
      KnownEncounter oldest = encounters.last();
      encounters.remove(oldest);
      byId.remove(oldest.id());
      countBySite.computeIfPresent(
          oldest.incident().site(), (site, count) -> count > 1 ? count - 1 : null);
    }
  }
}
