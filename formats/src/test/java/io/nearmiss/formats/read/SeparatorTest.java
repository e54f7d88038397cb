package io.nearmiss.formats.read;

import static org.assertj.core.api.Assertions.assertThat;

import io.nearmiss.formats.decode.Row;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SeparatorTest {
  @ParameterizedTest
  @EnumSource(
      value = Separator.class,
      names = {"COMMA", "TAB", "SPACES"})
  void splitsInPlaceExactlyAsTheLibraryWould(Separator separator) {
    Random random = new Random(7);
    String s = String.valueOf(separator.symbol);
    List<String> pieces =
        List.of("a", "1", s, s, s, "\"", "\"\"", "\"b\"", "\"b\"", "\"c" + s + "d\"", " ");
    int quoted = 0;
    for (int round = 0; round < 5000; round++) {
      String line =
          random
              .ints(1 + random.nextInt(6), 0, pieces.size())
              .mapToObj(pieces::get)
              .collect(Collectors.joining());
      Row inPlace = new Row();
      Row byLibrary = new Row();
      if (line.contains("\"")
          && separator.splitPlain(line.toCharArray(), 0, line.length(), inPlace)) {
        assertThat(separator.splitQuoted(line, byLibrary)).as(line).isTrue();
        assertThat(inPlace.texts()).as(line).isEqualTo(byLibrary.texts());
        quoted++;
      }
    }
    assertThat(quoted).isGreaterThan(500);
  }
}
