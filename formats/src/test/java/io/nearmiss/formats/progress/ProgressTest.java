package io.nearmiss.formats.progress;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class ProgressTest {
  @Test
  void drawsOnATerminalAndThenClearsItsLine() {
    assertThat(shown(true, Duration.ZERO))
        .contains("Reading", "50%")
        .endsWith(" \r")
        .doesNotContain("\n");
  }

  @Test
  void staysOutOfLogsAndShortWork() {
    assertThat(shown(false, Duration.ZERO)).isEmpty();
    assertThat(shown(true, Duration.ofHours(1))).isEmpty();
  }

  private static String shown(boolean terminal, Duration delay) {
    StringWriter err = new StringWriter();
    try (Progress progress = new Progress("Reading", 100, new PrintWriter(err), terminal, delay)) {
      progress.advance(50);
    }
    return err.toString();
  }
}
