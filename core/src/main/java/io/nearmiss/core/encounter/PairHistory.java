package io.nearmiss.core.encounter;

import io.nearmiss.core.binary.Fields;
import io.nearmiss.core.detect.Span;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The loose ends of one pair: runs of spans that await their next, and spans that came early. */
public final class PairHistory {

  /** Seldom more than one. */
  final List<Chain> chains = new ArrayList<>(1);

  /** By start. */
  final NavigableMap<Long, Span> early = new TreeMap<>();

  public boolean isEmpty() {
    return chains.isEmpty() && early.isEmpty();
  }

  public long openEncounters() {
    return open().filter(encounter -> encounter.soonest == null).count();
  }

  public long openWarnings() {
    return open().filter(encounter -> encounter.soonest != null).count();
  }

  private Stream<Encounter> open() {
    return chains.stream().map(Chain::told).filter(Objects::nonNull);
  }

  /** The earliest moment at which a span is missing. */
  public long oldestLooseEnd() {
    long oldest = early.isEmpty() ? Long.MAX_VALUE : early.firstKey();
    for (int i = 0; i < chains.size(); i++) {
      oldest = Math.min(oldest, chains.get(i).end());
    }
    return oldest;
  }

  @Nullable Chain takeChainEndingAt(long time) {
    for (int i = 0; i < chains.size(); i++) {
      if (chains.get(i).end() == time) {
        return chains.remove(i);
      }
    }
    return null;
  }

  public void writeTo(DataOutput out) throws IOException {
    Fields.writeList(out, chains, Chain::writeTo);
    out.writeInt(early.size());
    for (Span span : early.values()) {
      span.writeTo(out);
    }
  }

  public static PairHistory readFrom(DataInput in, int version) throws IOException {
    PairHistory history = new PairHistory();
    history.chains.addAll(Fields.readList(in, each -> Chain.readFrom(each, version)));
    for (int left = in.readInt(); left > 0; left--) {
      Span span = Span.readFrom(in, version);
      history.early.put(span.start(), span);
    }
    return history;
  }
}
