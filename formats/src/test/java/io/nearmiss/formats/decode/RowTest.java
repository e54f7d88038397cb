package io.nearmiss.formats.decode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RowTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1.234        | USUALLY_POINT | 1.234
          1,5          | USUALLY_POINT | 1.5
          0,123        | USUALLY_POINT | 0.123
          1,234.5      | USUALLY_POINT | 1234.5
          1,234,567    | USUALLY_POINT | 1234567
          1 234,5      | USUALLY_COMMA | 1234.5
          1.234,5      | USUALLY_COMMA | 1234.5
          1,234        | USUALLY_COMMA | 1.234
          -1,5e2       | USUALLY_COMMA | -150
          1,234        | POINT         | 1234
          1.234        | COMMA         | 1234
          \u22123.5    | USUALLY_POINT | -3.5
          -inf         | USUALLY_POINT | -Infinity
          """)
  void readsNumbersAsPeopleWriteThem(String text, DecimalMark mark, double expected) {
    assertThat(rowOf(text).number(0, mark)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1,234   | USUALLY_POINT | --decimal
          1.234   | USUALLY_COMMA | --decimal
          2d      | USUALLY_POINT | not a number
          1,23,4  | USUALLY_POINT | not a number
          1.2.3   | USUALLY_POINT | not a number
          5 mm    | USUALLY_POINT | not a number
          """)
  void refusesWhatItCannotBeSureOf(String text, DecimalMark mark, String cause) {
    assertThatThrownBy(() -> rowOf(text).number(0, mark)).hasMessageContaining(cause);
  }

  @ParameterizedTest
  @CsvSource({
    "7.0, 7",
    "7.0000000e+00, 7",
    "1.20e+02, 120",
    "7.10, 7.10",
    "007, 007",
    "4e1234, 4e1234",
    "3e10, 3e10"
  })
  void takesAWholeNumberWithAPointAsThatId(String written, String id) {
    assertThat(rowOf(written).id(0, new Ids())).isEqualTo(id);
  }

  @Test
  void keepsIdsApartBeyondWhatItRemembers() {
    Ids ids = new Ids();
    for (int i = 0; i < 300_000; i++) {
      String id = "b" + i % 100_000;
      assertThat(ids.of(id.toCharArray(), 0, id.length())).isEqualTo(id);
    }
  }

  private static Row rowOf(String value) {
    Row row = new Row();
    row.add(value);
    return row;
  }
}
