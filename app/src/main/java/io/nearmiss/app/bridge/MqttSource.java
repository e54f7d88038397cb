package io.nearmiss.app.bridge;

import static java.util.Objects.requireNonNull;

import com.hivemq.client.mqtt.MqttClientBuilder;
import com.hivemq.client.mqtt.datatypes.MqttQos;
import com.hivemq.client.mqtt.lifecycle.MqttClientDisconnectedContext;
import com.hivemq.client.mqtt.mqtt3.exceptions.Mqtt3ConnAckException;
import com.hivemq.client.mqtt.mqtt5.exceptions.Mqtt5ConnAckException;
import io.nearmiss.core.pose.Reading;
import io.nearmiss.core.text.Printable;
import io.nearmiss.core.text.UnusableInputException;
import java.io.PrintWriter;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/**
 * Reads an MQTT broker, through its outages. A broker that turns the first connection down ends the
 * bridge, since only other flags can mend that. One that does not answer is waited for.
 */
final class MqttSource implements AutoCloseable {
  private static final long RETRY_MILLIS = 500;
  private static final long CLOSE_SECONDS = 2;

  private final String url;
  private final Supplier<MqttPoses> poses;
  private final Forwarder forwarder;
  private final PrintWriter err;
  private final MqttSession session;
  private volatile boolean reading = true;
  private volatile boolean everConnected;
  private volatile boolean away;
  private volatile @Nullable String failure;

  MqttSource(
      MqttOptions options,
      String clientId,
      Supplier<MqttPoses> poses,
      Forwarder forwarder,
      PrintWriter err) {
    this.url = requireNonNull(options.url);
    this.poses = poses;
    this.forwarder = forwarder;
    this.err = err;
    MqttClientBuilder builder =
        options
            .client()
            .identifier(clientId)
            .addConnectedListener(context -> connected())
            .addDisconnectedListener(this::disconnected);
    session = MqttSession.open(builder, options, this::receive);
    // The client subscribes again by itself whenever the broker has lost the session.
    for (String filter : options.filters) {
      var unused =
          session
              .subscriber()
              .apply(filter)
              .whenComplete((granted, refusal) -> subscribed(filter, refusal));
    }
  }

  void requireSound() {
    String cause = failure;
    if (cause != null) {
      throw new UnusableInputException(cause);
    }
  }

  /** Takes no more messages, but stays connected to acknowledge those that it has taken. */
  void stopReading() {
    reading = false;
  }

  @Override
  public void close() {
    reading = false;
    session
        .disconnecter()
        .get()
        .orTimeout(CLOSE_SECONDS, TimeUnit.SECONDS)
        .exceptionally(notConnected -> null)
        .join();
  }

  private void receive(
      String topic, byte[] payload, MqttQos qos, boolean retained, Runnable acknowledge) {
    if (!reading) {
      return;
    }
    try {
      List<Reading> readings = poses.get().read(topic, payload, retained, Instant.now());
      if (readings.isEmpty()) {
        forwarder.passOver();
        acknowledge.run();
      } else if (qos == MqttQos.AT_MOST_ONCE) {
        forwarder.offer(readings);
        acknowledge.run();
      } else {
        forwarder.deliver(readings, acknowledge);
      }
    } catch (RuntimeException e) {
      // The client would end the subscription without a word.
      failure = "a message on " + topic + " could not be handled: " + e;
    }
  }

  private void subscribed(String filter, @Nullable Throwable refusal) {
    if (refusal == null) {
      err.println(Printable.of("Subscribed to " + filter + " at " + url + "."));
    } else if (reading && failure == null) {
      failure =
          "MQTT at " + url + " refused the subscription to " + filter + "; check the user's rights";
    }
  }

  private void connected() {
    if (away) {
      err.println("MQTT at " + url + " answers again.");
    }
    away = false;
    everConnected = true;
  }

  private void disconnected(MqttClientDisconnectedContext context) {
    if (!reading) {
      return;
    }
    Throwable cause = context.getCause();
    String refusal = refusal(cause);
    if (refusal != null && !everConnected) {
      failure = "MQTT at " + url + " " + refusal;
      return;
    }
    if (!away) {
      String why = refusal != null ? refusal : "is away (" + rootOf(cause).getMessage() + ")";
      err.println(Printable.of("warning: MQTT at " + url + " " + why + "; trying again"));
    }
    away = true;
    context.getReconnector().reconnect(true).delay(RETRY_MILLIS, TimeUnit.MILLISECONDS);
  }

  /** Null unless the broker answered, and the answer will not change by itself. */
  private static @Nullable String refusal(Throwable cause) {
    String code = null;
    if (cause instanceof Mqtt3ConnAckException refused) {
      code = refused.getMqttMessage().getReturnCode().name();
    } else if (cause instanceof Mqtt5ConnAckException refused) {
      code = refused.getMqttMessage().getReasonCode().name();
    }
    if (code != null && !code.startsWith("SERVER_")) {
      return "does not let us in ("
          + code
          + "); check --mqtt-user, --mqtt-password-file and --mqtt-version";
    }
    for (Throwable each = cause; each != null; each = each.getCause()) {
      if (each instanceof SSLException) {
        return "failed the TLS handshake ("
            + rootOf(cause).getMessage()
            + "); check --mqtt-ca, --mqtt-cert and the host's name";
      }
    }
    return null;
  }

  private static Throwable rootOf(Throwable failure) {
    return failure.getCause() == null ? failure : rootOf(failure.getCause());
  }
}
