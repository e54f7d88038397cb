package io.nearmiss.formats.decode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimesTest {
  @ParameterizedTest
  @CsvSource({
    "0, 0",
    "-0.0, 0",
    ".5, 500000",
    "5., 5000000",
    "-1.25, -1250000",
    "0.0000005, 1",
    "0.00000049, 0",
    "1e-999, 0",
    "1798156800.0841385, 1798156800084139",
    "1.798156800084138e+09, 1798156800084138",
    "2025-03-01T14:30:00.25Z, 1740839400250000",
    "2025-03-01 20:00:00+05:30, 1740839400000000",
    "2025/03/01 14:30:00, 1740839400000000"
  })
  void readsSecondsAndDates(String text, long micros) {
    assertThat(read(new Times(Unit.SECONDS, null), text)).isEqualTo(micros);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "-",
        ".",
        "e5",
        "1e",
        "NaN",
        "1e999",
        "1.2.3",
        "01/02/2024 10:00",
        "2025-02-30T00:00:00Z"
      })
  void refusesOtherText(String text) {
    assertThatThrownBy(() -> read(new Times(Unit.SECONDS, null), text))
        .isInstanceOf(BadValue.class)
        .hasMessageContaining("'" + text + "'");
  }

  @ParameterizedTest
  @CsvSource({
    "1403715273.262143, s",
    "1403715273262.143, 'epoch ms, by its size'",
    "1403715273262143, 'epoch us, by its size'",
    "1403715273262142976, 'epoch ns, by its size'",
    "1.403715273262142976e+18, 'epoch ns, by its size'"
  })
  void knowsEpochUnitsByTheirSize(String text, String description) {
    Times times = new Times(null, null);
    assertThat(read(times, text)).isEqualTo(1403715273262143L);
    assertThat(times.describe()).isEqualTo(description);
  }

  @Test
  void doesNotGuessAtASizeBetweenTheEpochUnits() {
    assertThatThrownBy(() -> read(new Times(null, null), "929000000000"))
        .hasMessageContaining("--time-unit");
    assertThat(read(new Times(Unit.NANOSECONDS, null), "929000000000")).isEqualTo(929_000_000);
  }

  @Test
  void agreesWithExactDecimalArithmetic() {
    Random random = new Random(1);
    Unit[] units = {Unit.SECONDS, Unit.MILLISECONDS, Unit.MICROSECONDS, Unit.NANOSECONDS};
    for (int i = 0; i < 20_000; i++) {
      int unit = random.nextInt(units.length);
      BigDecimal value =
          BigDecimal.valueOf(
              random.nextLong() >> random.nextInt(64), 8 + random.nextInt(16) - 3 * unit);
      long expected =
          value.movePointRight(6 - 3 * unit).setScale(0, RoundingMode.HALF_UP).longValueExact();
      String text = random.nextBoolean() ? value.toPlainString() : value.toString();
      assertThat(read(new Times(units[unit], null), text)).as(text).isEqualTo(expected);
    }
  }

  private static long read(Times times, String text) {
    char[] padded = ("9" + text + "9").toCharArray();
    return times.read(padded, 1, padded.length - 1, DecimalMark.USUALLY_POINT);
  }
}
