package io.nearmiss.core.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimestampsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          2001-09-09T01:46:40Z            | 1000000000000000 | true
          2001-09-09t01:46:40.25z         | 1000000000250000 | true
          2001-09-09 01:46:40,25          | 1000000000250000 | false
          2001-09-09 1:46                 | 999999960000000  | false
          2001-09-09 01:46:40 UTC         | 1000000000000000 | true
          2001-09-09 03:46:40+02          | 1000000000000000 | true
          2001-09-09 07:16:40 +0530       | 1000000000000000 | true
          2001-09-08T20:46:40-05:00       | 1000000000000000 | true
          2001-09-09T01:46:40.000001499Z  | 1000000000000001 | true
          2001-09-09T01:46:39.9999995Z    | 1000000000000000 | true
          1969-12-31T23:59:59.75Z         | -250000          | true
          """)
  void readsTheUsualSpellings(String text, long micros, boolean hasOffset) {
    assertThat(Timestamps.looksLike(text)).isTrue();
    assertThat(Timestamps.parse(text)).isEqualTo(micros);
    assertThat(Timestamps.hasOffset(text)).isEqualTo(hasOffset);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "12.5", "2025-03-01", "2025-02-30T00:00:00Z", "2025-03-01T10:00:00+25:00"})
  void refusesWhatIsNoMoment(String text) {
    assertThatThrownBy(() -> Timestamps.parse(text))
        .isInstanceOf(UnusableInputException.class)
        .hasMessageContaining("'" + text + "'");
  }

  @Test
  void readsWhatTheJdkWrites() {
    Random random = new Random(1);
    for (int i = 0; i < 1000; i++) {
      long micros = random.nextLong(-2_000_000_000_000_000L, 8_000_000_000_000_000L);
      ZoneOffset offset = ZoneOffset.ofTotalSeconds(random.nextInt(-48, 57) * 900);
      String text =
          DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(
              Instant.EPOCH.plus(micros, ChronoUnit.MICROS).atOffset(offset));
      assertThat(Timestamps.parse(text)).as(text).isEqualTo(micros);
    }
  }
}
