package io.nearmiss.app.notify;

import java.io.PrintWriter;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Empties the outbox into the webhook, one call at a time, and retries for as long as it takes.
 * Whatever gathers while it has to wait goes as one digest.
 */
final class Sender {
  /** Slack's limit, which is the strictest. */
  private static final long BETWEEN_CALLS = 1_000;

  private static final long LONGEST_BACKOFF = 15_000;
  private static final long MINUTE = 60_000;

  private record Call(Message message, CompletableFuture<Webhook.Answer> answer) {}

  private final Outbox outbox;
  private final int mostAlerts;
  private final int perMinute;
  private final Function<Message, CompletableFuture<Webhook.Answer>> post;
  private final PrintWriter err;
  private @Nullable Call call;
  private @Nullable String failure;
  private long backoff;
  private long lastTick;
  private long notBefore;
  private long lateNotBefore;

  /** A token bucket: how many calls may follow each other now. */
  private double allowance;

  Sender(
      Outbox outbox,
      int mostAlerts,
      int perMinute,
      Function<Message, CompletableFuture<Webhook.Answer>> post,
      PrintWriter err) {
    this.outbox = outbox;
    this.mostAlerts = mostAlerts;
    this.perMinute = perMinute;
    this.post = post;
    this.err = err;
    allowance = perMinute;
  }

  /** Never waits. Returns whether a message has been delivered since the last time. */
  boolean tick(long now) {
    advance(now);
    boolean delivered = call != null && call.answer.isDone() && settle(call, now);
    if (call == null
        && !outbox.isEmpty()
        && now >= notBefore
        && allowance >= 1
        && (now >= lateNotBefore || outbox.hasNews(now))) {
      Message message = outbox.next(mostAlerts, now);
      call = new Call(message, post.apply(message));
    }
    return delivered;
  }

  private void advance(long now) {
    long passed = now - lastTick;
    lastTick = now;
    if (passed < 0) {
      // The clock was set back, and the waits go with it.
      notBefore += passed;
      lateNotBefore += passed;
    } else {
      allowance = Math.min(perMinute, allowance + (double) passed * perMinute / MINUTE);
    }
  }

  private boolean settle(Call done, long now) {
    call = null;
    Webhook.Answer answer = done.answer.join();
    String before = failure;
    failure = answer.failure();
    if (!Objects.equals(failure, before)) {
      err.println(
          failure == null
              ? "The webhook takes alerts again."
              : "warning: the webhook " + failure + "; its alerts are kept, and sent again");
    }
    if (failure != null) {
      backoff = Math.min(LONGEST_BACKOFF, Math.max(BETWEEN_CALLS, 2 * backoff));
      notBefore = now + Math.max(backoff, answer.retryAfter());
      return false;
    }
    outbox.delivered(done.message);
    backoff = 0;
    allowance--;
    notBefore = now + BETWEEN_CALLS;
    // A recording that is being published would otherwise page all day.
    if (done.message.isLate() && done.message.alerts().size() < mostAlerts) {
      lateNotBefore = now + MINUTE;
    }
    return true;
  }
}
