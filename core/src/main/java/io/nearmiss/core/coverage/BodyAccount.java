package io.nearmiss.core.coverage;

import io.nearmiss.schemas.StatusType;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the status records have said about the watch on one body. */
final class BodyAccount {
  /** Why the body's own feed does not keep it in view: it is lost, silent or rejected. */
  @Nullable Lapse silence;

  /** The last report that its pairs go unchecked, because of a crowd or for want of memory. */
  @Nullable Lapse unchecked;

  final Intervals unwatched = new Intervals();
  final Set<StatusType> causes = EnumSet.noneOf(StatusType.class);
  long firstSeen = Long.MAX_VALUE;

  void fallSilent(Lapse lapse) {
    silence =
        silence == null || lapse.since() < silence.since()
            ? lapse
            : new Lapse(lapse.body(), silence.since(), lapse.status());
  }

  void resume(long time) {
    if (silence != null) {
      missed(silence.cause(), silence.since(), time);
      silence = null;
    }
  }

  void missed(StatusType cause, long since, long until) {
    causes.add(cause);
    unwatched.add(since, until);
  }

  long unwatched(long from, long to) {
    long silentFrom = silence == null ? to : Math.min(to, Math.max(from, silence.since()));
    return unwatched.within(from, silentFrom) + (to - silentFrom);
  }
}
