package io.nearmiss.core.scene;

import static io.nearmiss.core.scene.SceneTest.BALL;
import static io.nearmiss.core.scene.SceneTest.FULL;
import static io.nearmiss.core.scene.SceneTest.parse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.nearmiss.core.text.UnusableInputException;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SceneRefusalTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      hysteresis: 0.2 | hysterisis: 0.2 | 2 | unknown key 'hysterisis'; did you mean 'hysteresis'?
      hysteresis: 0.2 | hysteresis: 0.004 | 2 | hysteresis: expected a number from 0.005 to 100000, but found '0.004'
      hysteresis: 0.2 | max_gap: 3s | 2 | 'max_gap' is given twice; it is also on line 1
      max_gap: 1500ms | max_gap: 0 | 1 | expected a duration from 0.000001s to 86400s
      hold: 30s | hold: 30 sec | 11 | models.amr.hold: expected a duration such as 250ms
      hold: 30s | hold: -1s | 11 | but found '-1s'
      margin: 0.35 | margni: 0.35 | 8 | models.amr: unknown key 'margni'; did you mean 'margin'?
      margin: 0.35 | margin: 0,35 | 8 | a decimal point, not a comma
      margin: 0.35 | margin: 35cm | 8 | a number with no unit
      margin: 0.35 | margin: .nan | 8 | but found '.nan'
      margin: 0.35 | margin: 1e999 | 8 | expected a number from 0 to 100000
      margin: 0.35 | margin: | 8 | but found nothing
      radius: 0.6 | radius: 0,6 | 14 | write decimals with a point
      radius: 0.6 | radius: -1 | 14 | models.amr-loaded.shape.radius: expected a number above 0
      radius: 0.6 | radius: 6000 | 14 | reaches more than 1000 m
      radius: 0.6, | `` | 14 | models.amr-loaded.shape: 'radius' is missing
      type: cylinder | type: cilinder | 14 | unknown shape 'cilinder'; did you mean 'cylinder'?
      type: cylinder | tpye: cylinder | 14 | did you mean 'type'?
      type: cylinder | type: sphere | 14 | unknown key 'length'
      [8, 1, 3] | [8, 1] | 20 | expected [x, y, z], but found a list of 2
      [10, 4, 1.5] | [1e9, 4, 1.5] | 20 | position[0]: expected a number from -100000000 to 100000000
      [0, 0, 1, 0] | [0, 0, 0, 0] | 21 | a zero quaternion
      [0, 0, 1, 0] | [0, 0, 1, 0], yaw: 1 | 21 | not both
      deceleration: 1.5 | deceleration: 0 | 10 | expected a number above 0
      deceleration: 1.5 | deceleration: 1e-9 | 4 | more than 100000 m to stop
      match: "*" | match: * | 16 | text that starts with * needs quotes
      match: "*" | match: *-tag | 16 | text that starts with * needs quotes
      match: "*" | match: “*” | 16 | curly quotes
      class: rack | class: "*" | 20 | '*' cannot be the name of a class
      [robot, person] | [robot, persons] | 27 | no model or obstacle has the class 'persons'; did you mean 'person'?
      [robot, person] | [amr, person] | 27 | the class of 'amr' is 'robot'
      [robot, person] | [robot] | 27 | expected two classes
      in: chargers | in: docks | 25 | unknown zone 'docks'; the nearest is 'chargers'
      ignore: true | ignore: false | 25 | a rule needs 'near', 'warn' or 'ignore: true'
      ignore: true | ignore: true, near: 1 | 25 | cannot have 'near' or 'warn'
      ignore: true | ignore: true, warn: 2s | 25 | cannot have 'near' or 'warn'
      ignore: true | warn: 0s | 25 | a duration from 0.001s to 600s
      ignore: true | warn: {within: 1} | 25 | 'ahead' is missing
      ignore: true | warn: {ahead: 2s, witin: 1} | 25 | unknown key
      ignore: true | warn: {ahead: 2s, within: -1} | 25 | a number from 0
      ignore: true | ignore: yes | 25 | expected true or false
      , vertical: 3 | `` | 27 | 'vertical' is missing
      vendor-b: | floor-1: | 29 | the frames form a loop: floor-1 -> floor-1
      lat: 47.3977 | lat: 147.3977 | 30 | origin.lat: expected a number from -90 to 90
      alt: 488} | alt: 488 | 31 | that starts on line 30
      """)
  void namesTheLineAndTheCause(String before, String after, int line, String cause) {
    assertRefused(FULL.replace(before, after), "scene.yaml, line " + line + ": ", cause);
  }

  @Test
  void refusesWhatIsNoScene() {
    assertRefused("# nothing\n", "scene.yaml: ", "the scene is empty");
    assertRefused("max_gap: 1s", "scene.yaml, line 1: ", "no models");
    assertRefused("time,body,x,y\n0,a,1,2\n", "scene.yaml, line 1: ", "expected keys with values");
    assertRefused(BALL + "---\n" + BALL, "scene.yaml, line 4: ", "a second YAML document");
    assertRefused(BALL.replace("\n  ", "\n\t"), "scene.yaml, line 2: ", "use spaces");
    assertRefused(BALL.replace("\n  ", "\n\u00a0\u00a0"), "scene.yaml, line 2: ", "<U+00A0>");
    assertRefused(
        "max_gap:\u00a02s\n" + BALL, "scene.yaml, line 2: ", "line 1 has a no-break space");
    assertRefused(BALL + "\u0001", "scene.yaml, line 3: ", "U+0001 is not allowed");
  }

  @Test
  void refusesALoopOfFramesEnteredFromOutside() {
    assertRefused(
        BALL + "frames: {a: {site: b}, b: {site: c}, c: {site: b}}",
        "scene.yaml, line 3: ",
        "a -> b -> c -> b");
  }

  @Test
  void showsControlCharactersAsText() {
    assertRefused(BALL + "\"\\e[2J\": 1", "scene.yaml, line 3: ", "unknown key '<U+001B>[2J'");
  }

  @Test
  void refusesWhatWouldExhaustMemoryOrStack() {
    StringBuilder bomb = new StringBuilder("a0: &a0 [x, x]\n");
    StringBuilder tower = new StringBuilder("a0: &a0 [x]\n");
    for (int i = 1; i < 60; i++) {
      bomb.append("a%d: &a%d [*a%d, *a%d]\n".formatted(i, i, i - 1, i - 1));
      tower.append("a%d: &a%d [*a%d]\n".formatted(i, i, i - 1));
    }

    assertRefused(bomb.toString(), "scene.yaml, line ", "counting all that aliases repeat");
    assertRefused(tower.toString(), "scene.yaml, line ", "levels deep");
    assertRefused("[".repeat(100_000), "scene.yaml, line 1: ", "levels deep");
    assertRefused("models: &self {a: *self}", "scene.yaml, line 1: ", "no complete anchor");
    assertRefused(" ".repeat(SceneLimits.FILE_BYTES + 1), "scene.yaml: ", "at most 16 MiB");
    assertRefused(BALL.replace("ball", "b".repeat(257)), "scene.yaml, line 2: ", "longer than 256");
    assertRefused(
        BALL.replace("sphere, radius: 1", "hull, points: [" + "[0, 0, 0],".repeat(10_001) + "]"),
        "scene.yaml, line 2: ",
        "limit of 10000");
  }

  @Test
  void aDamagedSceneLoadsOrIsRefusedButNeverCrashes() {
    Random random = new Random(1);
    String symbols = "{}[]:,-*&!|>'\"#%@`?<\\ \n\t0e.";
    int refused = 0;
    for (int round = 0; round < 1_000; round++) {
      StringBuilder text = new StringBuilder(FULL);
      for (int edit = random.nextInt(2); edit >= 0; edit--) {
        int at = random.nextInt(text.length());
        text.replace(
            at, at + random.nextInt(3), "" + symbols.charAt(random.nextInt(symbols.length())));
      }
      Throwable thrown = catchThrowable(() -> parse(text.toString()));
      if (thrown != null) {
        assertThat(thrown)
            .as("%s", text)
            .isInstanceOf(UnusableInputException.class)
            .hasMessageStartingWith("scene.yaml, line ");
        refused++;
      }
    }
    assertThat(refused).isBetween(500, 990);
  }

  private static void assertRefused(String text, String place, String cause) {
    assertThatThrownBy(() -> parse(text))
        .isInstanceOf(UnusableInputException.class)
        .hasMessageStartingWith(place)
        .hasMessageContaining(cause);
  }
}
