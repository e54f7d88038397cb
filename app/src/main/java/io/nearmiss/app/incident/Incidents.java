package io.nearmiss.app.incident;

import io.nearmiss.schemas.EndReason;
import io.nearmiss.schemas.Event;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Folds events, from any number of runs and in any order, into one incident for each encounter and
 * warning.
 */
public final class Incidents {
  /** Events are placed to within a millimetre of the threshold that they cross. */
  private static final double CROSSING_TOLERANCE = 0.002;

  private final Map<String, Incident> byId = new HashMap<>();

  public void add(Event event) {
    if (Incident.understands(event)) {
      byId.merge(event.getEncounter(), Incident.of(event), Incident::plus);
    }
  }

  /** One for each id, which is right for the events of a single run. */
  public List<Incident> all() {
    return List.copyOf(byId.values());
  }

  /**
   * One for each real encounter. An id depends on the encounter's start, so a recording that begins
   * in the middle of one gives it a second id. Such pieces are joined, under the earliest id.
   */
  public List<Incident> joinedAcrossRecordings() {
    List<Incident> byPair = new ArrayList<>(byId.values());
    byPair.sort(
        Comparator.comparing(Incident::isWarning)
            .thenComparing(Incident::site)
            .thenComparing(Incident::a)
            .thenComparing(Incident::b)
            .thenComparingLong(Incident::start)
            .thenComparing(Incident::id));
    List<Incident> joined = new ArrayList<>();
    for (Incident next : byPair) {
      int last = joined.size() - 1;
      if (last >= 0 && isPieceOf(joined.get(last), next)) {
        joined.set(last, joined.get(last).plus(next));
      } else {
        joined.add(next);
      }
    }
    return joined;
  }

  /**
   * Overlap alone is not enough, since separate runs that all start at time 0 overlap too. A piece
   * also begins with the pair already near, or ends at the very moment that the whole does.
   */
  private static boolean isPieceOf(Incident earlier, Incident later) {
    Step opening = later.steps().get(0);
    return earlier.isWarning() == later.isWarning()
        && earlier.site().equals(later.site())
        && earlier.a().equals(later.a())
        && earlier.b().equals(later.b())
        && later.start() <= earlier.end()
        && earlier.last().reason() != EndReason.RECONFIGURED
        && (opening.distance() < opening.threshold() - CROSSING_TOLERANCE
            || later.end() == earlier.end());
  }
}
