package io.nearmiss.app.dashboard;

import io.nearmiss.core.coverage.Lapse;
import io.nearmiss.schemas.Status;
import io.nearmiss.schemas.StatusType;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the page says of coverage.
 *
 * @param unwatched how many bodies are not being watched now
 * @param lapses the most recent of those
 * @param missed the most recent times whose poses were never read
 * @param cautions what else may hide an incident, in the monitor's words
 * @param unused the parts of the scene that nothing has used, likewise
 */
record CoverageView(
    int unwatched,
    List<Unwatched> lapses,
    List<Missed> missed,
    List<String> cautions,
    List<String> unused) {
  private static final int MOST_LAPSES = 50;
  private static final int MOST_MISSED = 3;
  private static final int MOST_NOTICES = 10;

  record Unwatched(String body, StatusType cause, double since, String detail) {}

  record Missed(@Nullable Double since, double until, String detail) {}

  static CoverageView of(BodyStatuses statuses) {
    List<Lapse> lapses = statuses.lapses();
    return new CoverageView(
        lapses.size(),
        lapses.stream().limit(MOST_LAPSES).map(CoverageView::unwatched).toList(),
        statuses.missed().stream()
            .sorted(Comparator.comparing(Status::getTime).reversed())
            .limit(MOST_MISSED)
            .map(CoverageView::missed)
            .toList(),
        statuses.cautions().stream().limit(MOST_NOTICES).toList(),
        statuses.unused().stream().limit(MOST_NOTICES).toList());
  }

  private static Unwatched unwatched(Lapse lapse) {
    return new Unwatched(
        lapse.body(), lapse.cause(), Json.seconds(lapse.since()), lapse.status().getDetail());
  }

  private static Missed missed(Status status) {
    return new Missed(
        status.getSince() == null ? null : Json.seconds(status.getSince()),
        Json.seconds(Objects.requireNonNullElse(status.getUntil(), status.getTime())),
        status.getDetail());
  }
}
