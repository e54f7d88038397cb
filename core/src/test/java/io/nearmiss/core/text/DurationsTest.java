package io.nearmiss.core.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DurationsTest {
  @ParameterizedTest
  @CsvSource({"250ms,250000", "2 s,2000000", "1.5m,90000000", "1h,3600000000", ".0000015,2", "0,0"})
  void readsAndWritesBack(String text, long micros) {
    assertThat(Durations.micros(Durations.parse(text))).isEqualTo(micros);
    assertThat(Durations.micros(Durations.parse(Durations.format(micros)))).isEqualTo(micros);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "-1s", "2 days", "1e400", "99999999999999999999h"})
  void refusesWhatIsNotADuration(String text) {
    assertThatThrownBy(() -> Durations.parse(text))
        .isInstanceOf(UnusableInputException.class)
        .hasMessageContaining("'" + text + "' is not a duration");
  }
}
