package io.nearmiss.app.browser;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The Chromium on PATH, headless, for tests tagged "browser". No browser is ever downloaded. Use an
 * instance from one thread.
 */
public final class Chromium implements AutoCloseable {
  /** A script that keeps in data-text what was last written on each canvas. */
  public static final String NOTE_CANVAS_TEXT =
      """
      const pen = CanvasRenderingContext2D.prototype;
      for (const [name, note] of Object.entries({
        clearRect: (canvas) => (canvas.dataset.text = ""),
        fillText: (canvas, text) => (canvas.dataset.text += text + "|"),
      })) {
        const original = pen[name];
        pen[name] = function (...values) {
          note(this.canvas, values[0]);
          return original.apply(this, values);
        };
      }
      """;

  private static final double PATIENCE_MILLIS = 60_000;
  private static final List<String> NAMES =
      List.of("chromium", "chromium-browser", "google-chrome");

  private final Playwright playwright;
  private final Browser browser;
  private final List<String> errors = new ArrayList<>();

  private Chromium(Playwright playwright, Browser browser) {
    this.playwright = playwright;
    this.browser = browser;
  }

  public static Chromium launch() {
    BrowserType.LaunchOptions options =
        new BrowserType.LaunchOptions()
            .setExecutablePath(executable())
            .setArgs(List.of("--disable-gpu", "--disable-quic"));
    Playwright playwright =
        Playwright.create(
            new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
    try {
      return new Chromium(playwright, playwright.chromium().launch(options));
    } catch (RuntimeException e) {
      playwright.close();
      throw e;
    }
  }

  /** An empty tab of the given size in CSS pixels, with cookies of its own. */
  public Page newPage(int width, int height) {
    Page page =
        browser.newPage(
            new Browser.NewPageOptions()
                .setViewportSize(width, height)
                .setLocale("en-GB")
                .setTimezoneId("UTC"));
    page.setDefaultTimeout(PATIENCE_MILLIS);
    page.onPageError(errors::add);
    page.onConsoleMessage(
        message -> {
          if (message.text().contains("Content Security Policy")) {
            errors.add(message.text());
          }
        });
    return page;
  }

  /** The uncaught exceptions and Content-Security-Policy violations of all tabs so far. */
  public List<String> errors() {
    return List.copyOf(errors);
  }

  @Override
  public void close() {
    try (playwright) {
      browser.close();
    }
  }

  private static Path executable() {
    return Pattern.compile(File.pathSeparator)
        .splitAsStream(System.getenv("PATH"))
        .flatMap(Chromium::candidatesIn)
        .filter(Files::isExecutable)
        .findFirst()
        .orElseThrow(() -> new IllegalStateException("Browser tests need on PATH one of " + NAMES));
  }

  private static Stream<Path> candidatesIn(String folder) {
    return NAMES.stream().map(name -> Path.of(folder, name));
  }
}
