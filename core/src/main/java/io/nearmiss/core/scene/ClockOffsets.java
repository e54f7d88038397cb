package io.nearmiss.core.scene;

import io.nearmiss.core.binary.Fields;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;

/**
 * What to add to the times of bodies whose clocks are wrong. The first pattern that matches wins.
 */
final class ClockOffsets {
  private record Offset(String pattern, Glob glob, long micros) {}

  private final List<Offset> offsets;

  private ClockOffsets(List<Offset> offsets) {
    this.offsets = offsets;
  }

  static ClockOffsets read(List<Field> entries) {
    return new ClockOffsets(
        entries.stream()
            .map(
                entry -> offset(entry.key(), entry.signedDuration(SceneLimits.CLOCK_OFFSET_MICROS)))
            .toList());
  }

  long of(String body) {
    for (int i = 0; i < offsets.size(); i++) {
      if (offsets.get(i).glob().matches(body)) {
        return offsets.get(i).micros();
      }
    }
    return 0;
  }

  void writeTo(DataOutput out) throws IOException {
    Fields.writeList(
        out,
        offsets,
        (offset, to) -> {
          Fields.writeName(to, offset.pattern());
          to.writeLong(offset.micros());
        });
  }

  static ClockOffsets readFrom(DataInput in) throws IOException {
    return new ClockOffsets(
        Fields.readList(in, each -> offset(Fields.readName(each), each.readLong())));
  }

  private static Offset offset(String pattern, long micros) {
    return new Offset(pattern, new Glob(pattern), micros);
  }
}
