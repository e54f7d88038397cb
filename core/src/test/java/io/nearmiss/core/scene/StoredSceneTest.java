package io.nearmiss.core.scene;

import static io.nearmiss.core.scene.SceneTest.BALL;
import static io.nearmiss.core.scene.SceneTest.FULL;
import static io.nearmiss.core.scene.SceneTest.parse;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StoredSceneTest {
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

    assertThat(StoredScene.toBytes(parse(respelt))).isEqualTo(StoredScene.toBytes(parse(BALL)));
  }

  @Test
  void readsBackWhatItWrote() throws Exception {
    Scene scene = parse(FULL);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(scene);
    }
    Scene read =
        (Scene) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();

    assertThat(read.models()).hasToString(scene.models().toString());
    assertThat(read.obstacles()).hasToString(scene.obstacles().toString());
    assertThat(read.rules())
        .usingRecursiveFieldByFieldElementComparatorIgnoringFields("classA", "classB")
        .isEqualTo(scene.rules());
    assertThat(read.rules().get(2).covers("person", "robot")).isTrue();
    assertThat(StoredScene.toBytes(read)).isEqualTo(StoredScene.toBytes(scene));
  }

  @Test
  void changesWithEveryNumber() {
    byte[] original = StoredScene.toBytes(parse(FULL));
    List<MatchResult> numbers = Pattern.compile("\\d+(\\.\\d+)?").matcher(FULL).results().toList();

    assertThat(numbers).hasSizeGreaterThan(50);
    for (MatchResult number : numbers) {
      // The quaternion's only non-zero part is normalised, so its size means nothing.
      if (!FULL.startsWith("1, 0]}}", number.start())) {
        double other = Double.parseDouble(number.group()) + 1;
        String changed = FULL.substring(0, number.start()) + other + FULL.substring(number.end());
        assertThat(StoredScene.toBytes(parse(changed))).as(changed).isNotEqualTo(original);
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
    assertThat(StoredScene.toBytes(parse(FULL.replace(before, after))))
        .isNotEqualTo(StoredScene.toBytes(parse(FULL)));
  }
}
