package io.nearmiss.core.scene;

import static io.nearmiss.core.scene.SceneTest.BALL;
import static io.nearmiss.core.scene.SceneTest.FULL;
import static io.nearmiss.core.scene.SceneTest.parse;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FingerprintTest {
  @Test
  void ignoresLayoutCommentsAndSpelledOutDefaults() {
    String respelt =
        """
        # The same ball.
        models:
          "ball":
            shape:
              radius: 1.0e0
              position: [-0.0, 0, 0]
              type: sphere
            class: ball
            match: ["*"]
            margin: .25
        max_gap: 2000ms
        """;

    assertThat(parse(respelt).fingerprint()).isEqualTo(parse(BALL).fingerprint());
  }

  @Test
  void changesWithEveryNumber() {
    long original = parse(FULL).fingerprint();
    List<MatchResult> numbers = Pattern.compile("\\d+(\\.\\d+)?").matcher(FULL).results().toList();

    assertThat(numbers).hasSizeGreaterThan(50);
    for (MatchResult number : numbers) {
      // The quaternion's only non-zero part is normalised, so its size means nothing.
      if (!FULL.startsWith("1, 0]}}", number.start())) {
        double other = Double.parseDouble(number.group()) + 1;
        String changed = FULL.substring(0, number.start()) + other + FULL.substring(number.end());
        assertThat(parse(changed).fingerprint()).as(changed).isNotEqualTo(original);
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "amr-*|amr*",
        "class: rack|class: shelf",
        "in: chargers,|''",
        "ignore: true|near: 0",
        "vendor-b|vendor-c",
        "robot, person|person, person"
      })
  void changesWithNamesAndConditions(String before, String after) {
    assertThat(parse(FULL.replace(before, after)).fingerprint())
        .isNotEqualTo(parse(FULL).fingerprint());
  }
}
