package io.nearmiss.core.encounter;

import io.nearmiss.core.detect.Span;
import io.nearmiss.core.era.Eras;
import io.nearmiss.schemas.Event;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The third stage: puts a pair's spans back in order, and turns them into events. One per thread.
 */
public final class EncounterFollower {
  private final Eras eras;
  private final IntFunction<ChainWalker> walkers;
  private final LongConsumer backstops;
  private final LongConsumer undecided;

  /**
   * Makes a follower.
   *
   * @param backstops counts the loose ends that {@link #giveUpWaiting} finds
   * @param undecided counts the searches that gave up, and so took their pair as near
   */
  public EncounterFollower(
      Eras eras, Consumer<Event> events, LongConsumer backstops, LongConsumer undecided) {
    this.eras = eras;
    this.walkers = eras.each(era -> new ChainWalker(era.scene(), events));
    this.backstops = backstops;
    this.undecided = undecided;
  }

  public void accept(PairHistory history, Span span) {
    eras.learn(span.era(), span.start());
    if (!span.takesOver()) {
      walkFrom(history, span, null);
      return;
    }
    Chain chain = history.takeChainEndingAt(span.start());
    if (chain == null) {
      history.early.put(span.start(), span);
    } else {
      walkFrom(history, span, chain);
    }
  }

  /**
   * Stops waiting for spans up to a time by which all should have come: closes what was abandoned,
   * and starts what was orphaned. This finds nothing to do unless a span was lost.
   */
  public void giveUpWaiting(PairHistory history, long upTo) {
    while (!history.isEmpty() && history.oldestLooseEnd() <= upTo) {
      backstops.accept(1);
      long oldest = history.oldestLooseEnd();
      Chain chain = history.takeChainEndingAt(oldest);
      if (chain != null) {
        walkers.apply(eras.current().number()).abandon(chain);
      } else {
        walkFrom(history, history.early.pollFirstEntry().getValue(), null);
      }
    }
  }

  private void walkFrom(PairHistory history, Span first, @Nullable Chain before) {
    Chain chain = before;
    Span span = first;
    while (true) {
      chain = walk(span, chain);
      if (!span.handsOver()) {
        return;
      }
      Span next = history.early.isEmpty() ? null : history.early.remove(span.end());
      if (next == null) {
        history.chains.add(chain);
        return;
      }
      span = next;
    }
  }

  private Chain walk(Span span, @Nullable Chain before) {
    ChainWalker walker = walkers.apply(span.era());
    long undecidedBefore = walker.undecided();
    Chain after = walker.walk(span, before);
    undecided.accept(walker.undecided() - undecidedBefore);
    return after;
  }
}
