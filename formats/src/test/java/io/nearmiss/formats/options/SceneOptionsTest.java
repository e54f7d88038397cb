package io.nearmiss.formats.options;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nearmiss.core.scene.Model;
import io.nearmiss.core.scene.Scene;
import io.nearmiss.core.scene.SceneSource;
import io.nearmiss.geometry.Sphere;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class SceneOptionsTest {
  private static final String BALL =
      "models:\n  ball: {match: \"*\", shape: {type: sphere, radius: 1}}\n";

  private final StringWriter err = new StringWriter();
  @TempDir private Path folder;

  @CommandLine.Command
  static final class Host {
    @CommandLine.Mixin SceneOptions options = new SceneOptions();
  }

  private Scene scene(String... arguments) {
    Host host = new Host();
    new CommandLine(host).setErr(new PrintWriter(err)).parseArgs(arguments);
    return host.options.source().parse();
  }

  @ParameterizedTest
  @CsvSource({
    "UTF-8,true",
    "UTF-8,false",
    "UTF-16LE,true",
    "UTF-16LE,false",
    "UTF-16BE,true",
    "UTF-16BE,false",
    "windows-1252,false"
  })
  void readsWhatWindowsEditorsSave(String charset, boolean marked) throws IOException {
    String text = BALL.replace("ball", "Förderer");
    Path file = folder.resolve("scene.yaml");
    Files.writeString(
        file, (marked ? "\uFEFF" : "") + text.replace("\n", "\r\n"), Charset.forName(charset));

    assertThat(
            scene("--scene", file.toString())
                .meansTheSameAs(new SceneSource("scene.yaml", text, null).parse()))
        .isTrue();
  }

  @Test
  void defaultsToSpheres() {
    Model body = scene().models().get(0);

    assertThat(((Sphere) body.shape()).radius()).isEqualTo(0.3);
    assertThat(body.margin()).isEqualTo(0.25);
    assertThat(scene("--margin", "1").models().get(0).margin()).isEqualTo(1);
  }

  @Test
  void printsWarnings() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("s.yaml"), BALL + "rules: [{between: [drone, ball], near: 1}]");

    scene("--scene", file.toString());

    assertThat(err.toString()).startsWith("warning: " + file + ", line 3: ").hasLineCount(1);
  }

  @Test
  void refusesUnusableOptions() {
    assertThatThrownBy(() -> scene("--radius", "NaN"))
        .hasMessage("--radius must be from 0.000001 to 1000 metres, not NaN");
    assertThatThrownBy(() -> scene("--scene", "s.yaml", "--margin", "1"))
        .hasMessageContaining("only without --scene");
    assertThatThrownBy(() -> scene("--scene", folder.toString()))
        .hasMessageEndingWith("it is a folder");
    assertThatThrownBy(() -> scene("--scene", folder.resolve("gone").toString()))
        .hasMessageEndingWith("no such file");
  }
}
