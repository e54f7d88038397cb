package io.nearmiss.core.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.Charset;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SavedTextTest {
  @ParameterizedTest
  @ValueSource(
      strings = {"UTF-8", "windows-1252", "UTF-16", "UTF-16LE", "UTF-16BE", "x-UTF-16LE-BOM"})
  void readsAnAccentOnEitherSideOfABuffersEnd(String encoding) {
    for (int plain : new int[] {1, 65_533, 65_534, 65_535, 65_536, 300_000}) {
      String text = "a".repeat(plain) + "\u20acZo\u00eb";

      assertThat(SavedText.decode(text.getBytes(Charset.forName(encoding)))).isEqualTo(text);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "a", "ab", "\u65e5\u672c"})
  void dropsTheMarkOfShortTexts(String text) {
    assertThat(SavedText.decode(text.getBytes(UTF_8))).isEqualTo(text);
    assertThat(SavedText.decode(("\ufeff" + text).getBytes(UTF_8))).isEqualTo(text);
  }
}
