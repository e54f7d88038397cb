package io.nearmiss.app.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import io.nearmiss.app.cli.Main;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Calls that are refused before anything is listened on or connected to. */
class DashboardCommandTest {
  @TempDir Path folder;

  @Test
  void refusesToServeOtherMachinesWithoutAToken() {
    assertThat(refusal("--host", "0.0.0.0")).contains("needs a token", "--token-file");
  }

  @Test
  void refusesAShortTokenWithoutRepeatingIt() throws IOException {
    Path file = Files.writeString(folder.resolve("token"), "hunter2\n");

    assertThat(refusal("--token-file", file.toString()))
        .contains("16 to 1024")
        .doesNotContain("hunter2");
  }

  @Test
  void namesAMissingTokenFile() {
    assertThat(refusal("--token-file", folder.resolve("absent").toString()))
        .contains("there is no file", "absent");
  }

  @Test
  void refusesAPortOutOfRange() {
    assertThat(refusal("--port", "70000")).contains("--port must be from 0 to 65535");
  }

  private static String refusal(String option, String value) {
    StringWriter err = new StringWriter();
    PrintWriter out = new PrintWriter(new StringWriter());
    assertThat(Main.run(out, new PrintWriter(err), "dashboard", option, value)).isEqualTo(2);
    return err.toString();
  }
}
