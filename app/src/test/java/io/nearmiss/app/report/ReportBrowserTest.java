package io.nearmiss.app.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.BoundingBox;
import io.nearmiss.app.browser.Chromium;
import io.nearmiss.app.cli.Main;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("browser")
class ReportBrowserTest {
  private static final int PHONE = 360;
  private static final int LAPTOP = 1366;

  @TempDir static Path folder;
  private static Chromium chromium;
  private final List<String> requests = new ArrayList<>();

  @BeforeAll
  static void launch() {
    chromium = Chromium.launch();
  }

  @AfterAll
  static void close() {
    List<String> errors = chromium.errors();
    chromium.close();
    assertThat(errors).isEmpty();
  }

  @Test
  void aReplayedCollisionIsShownWithItsPlotsAndPrints() throws IOException {
    Path poses =
        Files.writeString(
            folder.resolve("poses.csv"),
            "time,body,x,y\n0,east,-2,0\n0,north,0.2,-2\n2,east,2,0\n2,north,0.2,2\n");
    Path report = folder.resolve("replay.html");
    StringWriter output = new StringWriter();
    PrintWriter writer = new PrintWriter(output);
    int status =
        Main.run(writer, writer, "replay", poses.toString(), "--report", report.toString());
    assertThat(status).as(output.toString()).isZero();

    Page page = open(report, LAPTOP);

    // The centres pass 0.2 / sqrt(2) apart, and each radius is 0.3.
    assertThat(page.locator("article").innerText())
        .contains("Collision", "east and north", "−0.459");
    for (String mark :
        List.of(".arrow.a", ".arrow.b", "polyline.distance", ".body.a", "#map .cross")) {
      assertThat(page.locator(mark).first().isVisible()).as(mark).isTrue();
    }
    BoundingBox east = page.locator(".arrow.a").boundingBox();
    BoundingBox north = page.locator(".arrow.b").boundingBox();
    assertThat(east.x).as("east is right").isGreaterThan(north.x + 50);
    assertThat(north.y).as("north is up").isLessThan(east.y - 50);
    BoundingBox sphere = page.locator(".body.a").boundingBox();
    assertThat(sphere.width / sphere.height).as("a circle stays round").isBetween(0.95, 1.05);
    assertThat(requests).containsExactly(report.toUri().toString());
    assertThat(pages(page.pdf())).isBetween(1L, 3L);
  }

  @ParameterizedTest
  @ValueSource(ints = {PHONE, LAPTOP})
  void hostileNamesStayTextAndStayOnThePage(int width) throws IOException {
    Page page = open(Examples.replayPage(Examples.HOSTILE, Examples.HOSTILE), width);

    assertThat(page.locator("img, script").count()).isZero();
    assertThat(page.locator("article h3").innerText()).contains("<img src=x onerror=alert(1)>");
    assertThat(page.evaluate("document.documentElement.scrollWidth")).isEqualTo(width);
  }

  @Test
  void aHundredThousandEncountersFitAPhoneAndAFewSheets() throws IOException {
    Page page = open(Examples.crowdedPage(100_000), PHONE);

    assertThat(page.evaluate("document.documentElement.scrollWidth")).isEqualTo(PHONE);
    assertThat(pages(page.pdf())).isBetween(2L, 5L);
  }

  @Test
  void timeLabelsDoNotOverlapOnAPhone() throws IOException {
    Page page = open(Examples.replayPage("a", ""), PHONE);

    double previousEnd = 0;
    for (Locator label : page.locator("#time text.x:visible").all()) {
      BoundingBox box = label.boundingBox();
      assertThat(box.x).isGreaterThan(previousEnd);
      previousEnd = box.x + box.width;
    }
    assertThat(previousEnd).isPositive();
  }

  private Page open(String html, int width) throws IOException {
    return open(Files.writeString(Files.createTempFile(folder, "report", ".html"), html), width);
  }

  private Page open(Path file, int width) {
    Page page = chromium.newPage(width, 800);
    page.onRequest(request -> requests.add(request.url()));
    page.navigate(file.toUri().toString());
    return page;
  }

  private static long pages(byte[] pdf) {
    String text = new String(pdf, StandardCharsets.ISO_8859_1);
    return Pattern.compile("/Type /Page\\b").matcher(text).results().count();
  }
}
