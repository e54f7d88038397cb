package io.nearmiss.app.docs;

import static org.assertj.core.api.Assertions.assertThat;

import io.nearmiss.app.cli.Main;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The shell commands under a heading of a page in docs/, so that a test runs what users read. */
public final class Recipe {
  public static final Path ROOT = Path.of(System.getProperty("nearmiss.root"));

  private static final Pattern BLOCK = Pattern.compile("(?s)```sh\n(.*?)```");
  private static final Pattern FILE =
      Pattern.compile("[\\w/-]+\\.(avro|csv|geojson|html|jsonl|yaml|zip)|[\\w-]+/");

  private final List<String> commands;

  public Recipe(String page, String heading) throws IOException {
    String text = Files.readString(ROOT.resolve("docs").resolve(page));
    assertThat(text).contains("# " + heading + "\n");
    Matcher block = BLOCK.matcher(text);
    assertThat(block.find(text.indexOf("# " + heading + "\n"))).isTrue();
    commands = block.group(1).replace("\\\n", " ").lines().toList();
  }

  /**
   * Runs each command, which must succeed, with its files in a folder.
   *
   * @param kafka the options that stand in for {@code --kafka} and its address
   * @return what the commands wrote to standard error
   */
  public String run(Path folder, String... kafka) throws IOException {
    StringWriter err = new StringWriter();
    for (String command : commands) {
      String[] redirected = command.split(" > ", 2);
      List<String> words = new ArrayList<>(List.of(redirected[0].strip().split(" +", -1)));
      assertThat(words.remove(0)).endsWith("nearmiss");
      words.replaceAll(word -> FILE.matcher(word).matches() ? place(word, folder) : word);
      int address = words.indexOf("--kafka");
      if (address >= 0) {
        words.subList(address, address + 2).clear();
        assertThat(kafka).as("the test's own broker").isNotEmpty();
        words.addAll(List.of(kafka));
      }
      StringWriter out = new StringWriter();
      int status =
          Main.run(new PrintWriter(out), new PrintWriter(err), words.toArray(String[]::new));
      assertThat(status).as("%s%n%s", command, err).isZero();
      if (redirected.length > 1) {
        Files.writeString(folder.resolve(redirected[1]), out.toString());
      }
    }
    return err.toString();
  }

  private static String place(String file, Path folder) {
    return (file.startsWith("examples/") ? ROOT : folder).resolve(file).toString();
  }
}
