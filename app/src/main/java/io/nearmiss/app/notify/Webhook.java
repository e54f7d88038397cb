package io.nearmiss.app.notify;

import io.nearmiss.app.command.SmallFile;
import io.nearmiss.core.text.UnusableInputException;
import java.net.ConnectException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/**
 * Posts to a URL that is a secret. Nothing that leaves this class quotes it, or an answer's body.
 */
final class Webhook {
  private static final Duration PATIENCE = Duration.ofSeconds(10);
  private static final long LONGEST_RETRY_AFTER = 3_600_000;

  /**
   * How a call went.
   *
   * @param failure null if the message was taken
   * @param retryAfter the milliseconds that the service asked us to wait, or 0
   */
  record Answer(@Nullable String failure, long retryAfter) {}

  private final URI url;
  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  Webhook(Path file) {
    url =
        webAddress(SmallFile.read(file, "--webhook-file"))
            .orElseThrow(
                () ->
                    new UnusableInputException(
                        "--webhook-file: "
                            + file
                            + " must hold one URL that starts with https:// or http://, with no user in it"));
  }

  /** Empty unless the text is an HTTP URL. */
  static Optional<URI> webAddress(String text) {
    try {
      return Optional.of(new URI(text))
          .filter(url -> text.matches("(?i)https?://.*") && url.getHost() != null)
          .filter(url -> url.getPort() <= 65_535 && url.getUserInfo() == null);
    } catch (URISyntaxException quotesTheSecret) {
      return Optional.empty();
    }
  }

  /** The answer always comes, and never as an exception. */
  CompletableFuture<Answer> post(String json) {
    HttpRequest request =
        HttpRequest.newBuilder(url)
            .timeout(PATIENCE)
            .header("Content-Type", "application/json; charset=utf-8")
            .POST(HttpRequest.BodyPublishers.ofString(json))
            .build();
    return client
        .sendAsync(request, HttpResponse.BodyHandlers.discarding())
        // The request's own time-out ends with the headers.
        .orTimeout(2 * PATIENCE.toSeconds(), TimeUnit.SECONDS)
        .thenApply(Webhook::answerTo)
        .exceptionally(failure -> new Answer(describe(failure), 0));
  }

  /** Reads a Retry-After header, which is seconds or a date. */
  static long retryAfter(String header, Instant now) {
    try {
      long millis =
          header.matches("\\d{1,15}")
              ? Long.parseLong(header) * 1_000
              : Duration.between(
                      now, ZonedDateTime.parse(header, DateTimeFormatter.RFC_1123_DATE_TIME))
                  .toMillis();
      return Math.max(0, Math.min(millis, LONGEST_RETRY_AFTER));
    } catch (DateTimeParseException e) {
      return 0;
    }
  }

  private static Answer answerTo(HttpResponse<Void> response) {
    int status = response.statusCode();
    if (status / 100 == 2) {
      return new Answer(null, 0);
    }
    boolean passing = status >= 500 || status == 408 || status == 429;
    return new Answer(
        "answered " + status + (passing ? "" : " (check its URL and --format)"),
        retryAfter(response.headers().firstValue("Retry-After").orElse(""), Instant.now()));
  }

  private static String describe(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof HttpTimeoutException || cause instanceof TimeoutException) {
        return "did not answer in time";
      } else if (cause instanceof SSLException) {
        return "failed the TLS handshake";
      } else if (cause instanceof ConnectException) {
        return "cannot be reached";
      }
    }
    return "broke off the call";
  }
}
