package io.nearmiss.app.docs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.nearmiss.app.bridge.Mosquitto;
import io.nearmiss.app.live.TestTopics;
import io.nearmiss.app.notify.WebhookStandIn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Follows docs/tutorial.md word for word, with the release archive, on a Java runtime that has no
 * tools. Only the ports and the webhook's URL are the test's own.
 */
@Tag("slow")
class TutorialIT {
  private static final Pattern BLOCK = Pattern.compile("(?s)```(\\w*)\n(.*?)```");

  /** What a JRE has beside Java SE. A JDK's compiler and tools are not among them. */
  private static final String JRE_MODULES =
      "java.se,jdk.crypto.ec,jdk.httpserver,jdk.management,jdk.security.auth,jdk.unsupported,jdk.zipfs";

  /** The commands that get a terminal of their own, and what each says once it is ready. */
  private static final Map<String, String> SERVERS =
      Map.of("mosquitto -p", " running", "nearmiss up", "Watching.");

  @TempDir Path folder;

  private final Deque<Process> servers = new ArrayDeque<>();
  private Path home;

  @BeforeEach
  void install() throws Exception {
    String release = "nearmiss-" + System.getProperty("nearmiss.version");
    Path archive = Recipe.ROOT.resolve("app/target/" + release + ".tar.gz");
    Process tar = new ProcessBuilder("tar", "-xzf", "" + archive, "-C", "" + folder).start();
    assertThat(tar.waitFor()).isZero();
    home = folder.resolve(release);
    String[] link = {"--add-modules", JRE_MODULES, "--output", "" + folder.resolve("jre")};
    assertThat(ToolProvider.findFirst("jlink").orElseThrow().run(System.out, System.err, link))
        .isZero();
  }

  @AfterEach
  void killWhatIsLeft() {
    servers.forEach(server -> server.destroyForcibly().onExit().join());
  }

  @Test
  void everyCommandWorksAndSaysWhatThePageShows() throws Exception {
    try (WebhookStandIn webhook = new WebhookStandIn()) {
      String page =
          Files.readString(home.resolve("docs/tutorial.md"))
              .replaceAll("1883|8080", "PORT-$0")
              .replace("PORT-1883", "" + Mosquitto.freePort())
              .replace("PORT-8080", "" + Mosquitto.freePort())
              .replace("YOUR-WEBHOOK-URL", webhook.url());
      for (MatchResult block : BLOCK.matcher(page).results().toList()) {
        if (block.group(1).equals("sh")) {
          type(block.group(2));
        } else {
          List<String> shown = List.of(block.group(2).split("[\n…]+", -1));
          await()
              .atMost(TestTopics.DEADLINE)
              .untilAsserted(() -> assertThat(said() + webhook.messages()).contains(shown));
        }
      }

      assertThat(servers).hasSize(2);
      for (Process server : servers) {
        server.destroy();
        assertThat(server.waitFor()).as(said()).isZero();
      }
      assertThat(said()).contains("The state is saved").doesNotContain("Exception");
      assertThat(home.resolve("my-site/floor.svg")).isNotEmptyFile();
      assertThat(home.resolve("my-site/report.html")).content().contains("amr-2", "tag-7");
    }
  }

  private void type(String commands) throws Exception {
    Optional<String> server = SERVERS.keySet().stream().filter(commands::startsWith).findAny();
    Path site = home.resolve("my-site");
    ProcessBuilder terminal =
        new ProcessBuilder("sh", "-ec", (server.isPresent() ? "exec " : "") + commands)
            .directory((Files.exists(site) ? site : home).toFile())
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.appendTo(folder.resolve("said").toFile()));
    Map<String, String> environment = terminal.environment();
    environment.put("PATH", home.resolve("bin") + ":" + environment.get("PATH") + ":/usr/sbin");
    environment.put("JAVA_HOME", "" + folder.resolve("jre"));
    environment.put("NEARMISS_JAVA_OPTS", "-XX:TieredStopAtLevel=1");
    Process process = terminal.start();
    if (server.isEmpty()) {
      assertThat(process.waitFor()).as(said()).isZero();
      return;
    }
    servers.push(process);
    String ready = SERVERS.get(server.get());
    await().atMost(TestTopics.DEADLINE).until(() -> !process.isAlive() || said().contains(ready));
    assertThat(process.isAlive()).as(said()).isTrue();
  }

  private String said() throws IOException {
    return new String(Files.readAllBytes(folder.resolve("said")), UTF_8);
  }
}
