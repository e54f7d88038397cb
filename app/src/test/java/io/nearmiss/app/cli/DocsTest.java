package io.nearmiss.app.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import io.nearmiss.core.scene.SceneSource;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

/** Keeps the README, the docs and the help true to the product. */
class DocsTest {
  private static final Path ROOT = Path.of(System.getProperty("nearmiss.root"));
  private static final Pattern CALL =
      Pattern.compile("(?m)(?:^ *|\\| |<\\()(?:\\S*bin/)?nearmiss ([a-z][^|#>)&\\n]*)");
  private static final Pattern WORD = Pattern.compile("(?:'[^']*'|\"[^\"]*\"|\\S)+");

  @Test
  void everySceneLoads() {
    List<String> scenes =
        blocks("yaml")
            .filter(text -> text.matches("(?ms).*^(models|origin|frames|rules):.*"))
            .toList();

    assertThat(scenes).hasSizeGreaterThan(3);
    for (String text : scenes) {
      String models = "models: {any: {match: '*', shape: {type: sphere, radius: 1}}}\n";
      SceneSource scene =
          new SceneSource("docs", text.contains("models:") ? text : models + text, null);
      assertThatCode(scene::parse).as(text).doesNotThrowAnyException();
    }
  }

  @Test
  void everyJavaSampleCompiles(@TempDir Path folder) throws IOException {
    StringBuilder source =
        new StringBuilder(
            """
            import io.nearmiss.geometry.*;
            import io.nearmiss.schemas.*;
            import java.time.*;
            import java.util.*;
            import org.apache.kafka.clients.consumer.*;
            import org.apache.kafka.clients.producer.*;
            import org.apache.kafka.common.serialization.*;
            class Samples {
            """);
    // A page's later samples may use the variables of its earlier ones.
    List<String> samples =
        pages().stream()
            .map(page -> blocks("java", page).collect(joining()))
            .filter(code -> !code.isEmpty())
            .toList();
    for (int i = 0; i < samples.size(); i++) {
      source.append("void sample" + i + "() throws Exception {\n" + samples.get(i) + "}\n");
    }
    Path file = Files.writeString(folder.resolve("Samples.java"), source.append('}'));
    ByteArrayOutputStream errors = new ByteArrayOutputStream();

    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(
                null,
                null,
                errors,
                "-proc:none",
                "-cp",
                System.getProperty("java.class.path"),
                "" + file);

    assertThat(samples).isNotEmpty();
    assertThat(status).as(errors.toString(StandardCharsets.UTF_8)).isZero();
  }

  @Test
  void everyCommandLineInTheDocsParses() {
    assertThat(blocks("sh").mapToInt(DocsTest::parseCalls).sum()).isGreaterThan(20);
  }

  @Test
  void everyCommandsHelpHasAnExampleThatParses() {
    for (CommandLine command : Main.commandLine().getSubcommands().values()) {
      String footer = String.join("\n", command.getCommandSpec().usageMessage().footer());
      assertThat(footer).contains("nearmiss " + command.getCommandName());
      assertThat(parseCalls(footer.replace("%n", "\n"))).as(footer).isPositive();
    }
  }

  @Test
  void everyLinkLeadsToAFileAndAHeading() {
    Pattern link = Pattern.compile("]\\((?!http)([^)#]*)(?:#([^)]*))?\\)");
    int anchors = 0;
    for (Path page : pages()) {
      for (MatchResult found : link.matcher(read(page)).results().toList()) {
        Path target = found.group(1).isEmpty() ? page : page.resolveSibling(found.group(1));
        assertThat(target).as("a link in " + page).exists();
        if (found.group(2) != null) {
          assertThat(anchorsOf(target)).as("a link in " + page).contains(found.group(2));
          anchors++;
        }
      }
    }

    assertThat(anchors).isPositive();
  }

  private static Stream<String> anchorsOf(Path page) {
    return read(page)
        .lines()
        .filter(line -> line.startsWith("#"))
        .map(
            line ->
                line.replaceAll("[^\\w -]", "").strip().replace(' ', '-').toLowerCase(Locale.ROOT));
  }

  private static int parseCalls(String script) {
    List<MatchResult> calls = CALL.matcher(script.replace("\\\n", " ")).results().toList();
    for (MatchResult call : calls) {
      String[] words =
          WORD.matcher(call.group(1))
              .results()
              .map(word -> word.group().replaceAll("['\"]", ""))
              .toArray(String[]::new);
      assertThatCode(() -> Main.commandLine().parseArgs(words))
          .as(call.group())
          .doesNotThrowAnyException();
    }
    return calls.size();
  }

  private static Stream<String> blocks(String language) {
    return pages().stream().flatMap(page -> blocks(language, page));
  }

  private static Stream<String> blocks(String language, Path page) {
    Pattern block = Pattern.compile("(?s)```" + language + "\n(.*?)```");
    return block.matcher(read(page)).results().map(found -> found.group(1));
  }

  private static List<Path> pages() {
    try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
      return Stream.concat(
              docs, Stream.of(ROOT.resolve("README.md"), ROOT.resolve("examples/README.md")))
          .filter(path -> path.toString().endsWith(".md"))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String read(Path page) {
    try {
      return Files.readString(page);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
