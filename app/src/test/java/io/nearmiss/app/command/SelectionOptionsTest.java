package io.nearmiss.app.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nearmiss.core.text.Micros;
import java.time.Instant;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class SelectionOptionsTest {
  @ParameterizedTest
  @CsvSource({
    "12.5, 20s, UTC, 1970-01-01T00:00:12.5Z, 1970-01-01T00:00:20Z",
    "2025-03-01T06:00, 2025-07-01 14:00, Europe/Berlin, 2025-03-01T05:00:00Z, 2025-07-01T12:00:00Z",
    "2025-03-01T06:00Z, 2025-03-01T09:00+01:00, Asia/Tokyo, 2025-03-01T06:00:00Z, 2025-03-01T08:00:00Z",
    "2025-03-01, 2025-03-01, -05:00, 2025-03-01T05:00:00Z, 2025-03-02T04:59:59.999999Z",
    "2025-10-26T02:30, 2025-10-26T02:30, Europe/Berlin, 2025-10-26T00:30:00Z, 2025-10-26T01:30:00Z"
  })
  void readsAPeriod(String from, String to, String zone, Instant first, Instant last) {
    Selection selection = select("--from", from, "--to", to, "--time-zone=" + zone);

    assertThat(selection.from()).isEqualTo(Micros.of(first));
    assertThat(selection.to()).isEqualTo(Micros.of(last));
  }

  @Test
  void aGlobTakesWholeIds() {
    Selection selection = select("--body", "amr-1", "--body", "tag-*");

    assertThat(Stream.of("amr-1", "amr-10", "tag-7", "x-tag-7").filter(selection::hasBody))
        .containsExactly("amr-1", "tag-7");
    assertThat(select()).isEqualTo(Selection.ALL);
  }

  @ParameterizedTest
  @CsvSource({
    "--from=noon, --from: 'noon'",
    "--to=-1, is before",
    "--time-zone=Mars, Europe/Berlin"
  })
  void namesABadFlag(String flag, String message) {
    assertThatThrownBy(() -> select(flag, flag.startsWith("--from") ? "--to=1" : "--from=0"))
        .hasMessageContaining(message);
  }

  private static Selection select(String... flags) {
    return CommandLine.populateCommand(new SelectionOptions(), flags).selection();
  }
}
