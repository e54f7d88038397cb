package io.nearmiss.app.summary;

import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.track.PresenceInterval;
import io.nearmiss.schemas.Event;
import io.nearmiss.schemas.Rejection;
import io.nearmiss.schemas.RejectionReason;
import io.nearmiss.schemas.Status;
import io.nearmiss.schemas.StatusType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/** Gathers a {@link Summary} from what a replay gives, in whatever order that comes. */
public final class Summarizer {
  private static final int REJECTIONS_KEPT = 100;

  private final Scene scene;
  private final EncounterTotals encounters = new EncounterTotals();
  private final WatchedPairs watchedPairs;
  private final Map<String, BodyCoverage> bodies = new HashMap<>();
  private final Map<RejectionReason, Long> rejectedByReason = new EnumMap<>(RejectionReason.class);
  private final TreeSet<Rejection> firstRejections =
      new TreeSet<>(
          Comparator.comparing(Rejection::getSource)
              .thenComparingLong(Rejection::getPosition)
              .thenComparing(Rejection::getDetail));
  private final TreeSet<String> sites = new TreeSet<>();
  private long used;
  private long repeated;

  public Summarizer(Scene scene) {
    this.scene = scene;
    this.watchedPairs = new WatchedPairs(scene);
  }

  public void add(Event event) {
    encounters.add(event);
  }

  public void add(Status status) {
    if (status.getType() == StatusType.JUMPED) {
      body(status.getBody()).jumped(status.getSpeed());
    }
  }

  public void add(Rejection rejection) {
    rejectedByReason.merge(rejection.getReason(), 1L, Long::sum);
    if (rejection.getBody() != null) {
      body(rejection.getBody()).rejected();
    }
    firstRejections.add(rejection);
    if (firstRejections.size() > REJECTIONS_KEPT) {
      firstRejections.pollLast();
    }
  }

  /** Each body's presence intervals must come in order. */
  public void add(PresenceInterval presence) {
    used += presence.poses();
    repeated += presence.repeats();
    body(presence.body()).add(presence, scene);
    watchedPairs.add(presence);
    sites.add(presence.site());
  }

  public Summary summary() {
    List<BodyCoverage> seen = bodies.values().stream().filter(BodyCoverage::wasSeen).toList();
    long end = seen.stream().mapToLong(BodyCoverage::lastPose).max().orElse(0);
    List<Summary.Body> coverage = new ArrayList<>();
    bodies.forEach((id, body) -> coverage.add(body.summarize(id, end, scene)));
    coverage.sort(
        Comparator.comparing((Summary.Body body) -> body.poses() == 0)
            .thenComparingLong(Summary.Body::unwatched)
            .thenComparingLong(body -> body.jumps() + body.rejected())
            .reversed()
            .thenComparing(Summary.Body::id));
    boolean pairWatched = watchedPairs.any();
    return new Summary(
        used,
        repeated,
        rejectedByReason,
        List.copyOf(firstRejections),
        seen.stream().mapToLong(BodyCoverage::start).min().orElse(0),
        end,
        encounters.byClassPair(),
        encounters.closestCalls(),
        coverage,
        List.copyOf(sites),
        pairWatched,
        Warnings.about(seen, coverage, pairWatched));
  }

  private BodyCoverage body(String id) {
    return bodies.computeIfAbsent(id, key -> new BodyCoverage());
  }
}
