package io.nearmiss.app.check;

import static org.assertj.core.api.Assertions.assertThat;

import io.nearmiss.app.cli.Main;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Document;

class CheckCommandTest {
  private static final String SCENE =
      """
      models:
        fork: {match: "fork-*", margin: 0.5, deceleration: 2, shape: {type: box, size: [2, 1, 1]}}
        tag: {match: "tag-*", class: person, shape: {type: sphere, radius: 0.3}}
      obstacles:
        "<wall> & co": {shape: {type: box, size: [40, 2, 2], position: [20, 10, 0]}}
        yard: {class: fence, keep_in: true, shape: {type: prism, top: 9, outline: [[-5, -5], [50, -5], [50, 30], [-5, 30]]}}
      zones:
        dock: {shape: {type: box, size: [4, 4, 4]}}
      rules:
        - {between: [fork, person], in: dock, slower_than: {fork: 0.1}, ignore: true}
        - {between: [person, person], ignore: true}
        - {between: [person, "*"], near: 1.5, warn: 2s}
      """;

  @TempDir Path folder;
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  @Test
  void saysWhichPairsAreWatchedAndHow() throws IOException {
    assertThat(check(SCENE)).isZero();
    assertThat(printed())
        .contains(
            "fence 1 keep-in x -5 to 50, y -5 to 30, z up to 9 yard",
            "fork / fork near within 1 m, plus up to 5000 m to stop",
            "fork / person in dock, fork under 0.1 m/s: not watched",
            "otherwise: near within 1.5 m, plus up to 2500 m to stop; warned 2 s before contact",
            "person / person not watched",
            "person / fence near within 1.5 m; warned 2 s before contact")
        .noneMatch(line -> line.startsWith("obstacle /") || line.startsWith("Bodies"));
    assertThat(err.toString()).contains("scene.yaml, line 2", "set max_speed");
  }

  @Test
  void followingItsAdviceLeavesNone() throws IOException {
    assertThat(check(SCENE, recording())).isZero();
    assertThat(printed())
        .contains("none amr-1: not watched")
        .anyMatch(line -> line.startsWith("tag tag-1 200 5 Hz 0."));
    String forks = settings("fork");
    String tags = settings("tag");
    assertThat(forks).isEqualTo("max_gap: 7s, max_speed: 2, heading: travel, ");
    assertThat(tags).matches("noise: 0\\.(1[89]|2[012]?), ");

    out.getBuffer().setLength(0);
    check(
        SCENE.replace("fork: {m", "fork: {" + forks + "m").replace("tag: {", "tag: {" + tags),
        recording());
    assertThat(printed()).contains("Bodies:").doesNotContain("Settings that these call for:");
  }

  @Test
  void thePictureIsAnSvgOfTheFloorAndThePaths() throws Exception {
    Path picture = folder.resolve("floor.svg");
    assertThat(check(SCENE, recording(), "--picture=" + picture)).isZero();
    Document svg =
        DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(picture.toFile());
    assertThat(svg.getDocumentElement().getTextContent()).contains("<wall> & co", "dock");
    assertThat(svg.getElementsByTagName("polyline").getLength()).isEqualTo(2);
    assertThat(Files.readString(picture)).contains("<path class='fence'");
  }

  @Test
  void aBadSceneIsRefusedAndLeavesNoPicture() throws IOException {
    Path picture = folder.resolve("floor.svg");
    assertThat(check(SCENE.replace("margin", "margni"), "--picture=" + picture)).isEqualTo(2);
    assertThat(err.toString()).contains("line 2", "did you mean 'margin'");
    assertThat(picture).doesNotExist();
  }

  /**
   * A fork at 1 m/s that reports every 2 s, a tag with 0.2 m of noise, and a body with no model.
   */
  private String recording() throws IOException {
    Random random = new Random(1);
    StringBuilder rows = new StringBuilder("time,body,x,y\n0,amr-1,0,0\n");
    for (int i = 0; i < 200; i++) {
      rows.append(
          "%s,tag-1,%s,%s\n"
              .formatted(i / 5.0, random.nextGaussian(20, 0.2), random.nextGaussian(20, 0.2)));
      rows.append(i % 10 == 0 ? "%s,fork-1,%s,0\n".formatted(i / 5, i / 5) : "");
    }
    return Files.writeString(folder.resolve("poses.csv"), rows).toString();
  }

  private String settings(String model) {
    return out.toString()
        .lines()
        .dropWhile(line -> !line.startsWith("Settings"))
        .takeWhile(line -> !line.isEmpty())
        .map(line -> line.strip().split(" {2,}", -1))
        .filter(cells -> cells[0].equals(model))
        .map(cells -> cells[1] + ", ")
        .collect(Collectors.joining());
  }

  private List<String> printed() {
    return out.toString().lines().map(line -> line.strip().replaceAll(" +", " ")).toList();
  }

  private int check(String scene, String... more) throws IOException {
    List<String> arguments =
        new ArrayList<>(
            List.of("check", "" + Files.writeString(folder.resolve("scene.yaml"), scene)));
    arguments.addAll(List.of(more));
    return Main.run(new PrintWriter(out), new PrintWriter(err), arguments.toArray(String[]::new));
  }
}
