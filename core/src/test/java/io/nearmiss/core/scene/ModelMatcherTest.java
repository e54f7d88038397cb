package io.nearmiss.core.scene;

import static org.assertj.core.api.Assertions.assertThat;

import io.nearmiss.geometry.Sphere;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ModelMatcherTest {
  @Test
  void findsTheFirstModelThatARegularExpressionWould() {
    Random random = new Random(2);
    int found = 0;
    for (int round = 0; round < 5_000; round++) {
      List<ModelMatcher.Match> matches = new ArrayList<>();
      for (int i = 0; i < 4; i++) {
        matches.add(
            new ModelMatcher.Match(
                word(random, "ab*"),
                new Model(
                    i, "m", "c", new Sphere(1), 0, 0, 1, 0, false, 1, 1, 0, 0, false, List.of())));
      }
      String id = word(random, "ab");
      Model expected =
          matches.stream()
              .filter(match -> id.matches(match.pattern().replace("*", ".*")))
              .map(ModelMatcher.Match::model)
              .findFirst()
              .orElse(null);

      assertThat(new ModelMatcher(matches).find(id)).as("%s in %s", id, matches).isSameAs(expected);
      found += expected == null ? 0 : 1;
    }
    assertThat(found).isBetween(1_500, 3_500);
  }

  @Test
  void onlyTheStarIsSpecial() {
    assertThat(new Glob("a?[b].*").matches("a?[b].\n")).isTrue();
    assertThat(new Glob("a?").matches("ab")).isFalse();
  }

  @Test
  void aPatternThatWouldMakeABacktrackerHangIsAnswered() {
    assertThat(new Glob("*a".repeat(100) + "*b*").matches("a".repeat(250))).isFalse();
  }

  private static String word(Random random, String letters) {
    StringBuilder word = new StringBuilder();
    random
        .ints(random.nextInt(6), 0, letters.length())
        .forEach(i -> word.append(letters.charAt(i)));
    return word.toString();
  }
}
