package io.nearmiss.app.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.hivemq.client.mqtt.MqttClient;
import com.hivemq.client.mqtt.MqttClientBuilder;
import com.hivemq.client.mqtt.datatypes.MqttTopicFilter;
import io.nearmiss.app.command.SmallFile;
import io.nearmiss.core.text.UnusableInputException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say which MQTT broker to read, and how to get in. */
final class MqttOptions {
  @Option(
      names = "--mqtt",
      paramLabel = "URL",
      description = "An MQTT broker to read: mqtt://HOST:PORT, or mqtts:// for TLS.")
  @Nullable String url;

  @Option(
      names = "--subscribe",
      paramLabel = "FILTER",
      arity = "1..*",
      description = "The MQTT topics with poses, such as 'uagv/v2/+/+/state'.")
  List<String> filters = new ArrayList<>();

  @Option(
      names = "--mqtt-version",
      paramLabel = "VERSION",
      description = "3.1.1 (the default) or 5.")
  private String version = "3.1.1";

  @Option(names = "--mqtt-user", paramLabel = "NAME", description = "The user to sign in as.")
  @Nullable String user;

  @Option(
      names = "--mqtt-password-file",
      paramLabel = "FILE",
      description = "A file that holds that user's password.")
  private @Nullable Path passwordFile;

  @Option(
      names = "--mqtt-ca",
      paramLabel = "FILE",
      description =
          "The certificates (PEM) that vouch for the broker. Default: those that Java trusts.")
  private @Nullable Path authorities;

  @Option(
      names = "--mqtt-cert",
      paramLabel = "FILE",
      description = "A client certificate (PEM), for a broker that asks for one.")
  private @Nullable Path certificate;

  @Option(
      names = "--mqtt-key",
      paramLabel = "FILE",
      description = "That certificate's key (PEM, PKCS #8, not encrypted).")
  private @Nullable Path key;

  @Option(
      names = "--mqtt-client-id",
      paramLabel = "ID",
      description = "Default: one made from the Kafka cluster, the pose topic and the filters.")
  @Nullable String clientId;

  /** Checks the flags and reads their files, and talks to nobody. */
  void check() {
    if (url == null && filters.isEmpty()) {
      return;
    }
    require(url != null, "--subscribe needs --mqtt, the broker's URL");
    require(
        !filters.isEmpty(), "--mqtt needs --subscribe, the topics to read, such as 'uagv/v2/#'");
    require(isVersion5() || version.equals("3.1.1"), "--mqtt-version must be 3.1.1 or 5");
    require(passwordFile == null || user != null, "--mqtt-password-file needs --mqtt-user");
    require((certificate == null) == (key == null), "give --mqtt-cert and --mqtt-key together");
    for (String filter : filters) {
      try {
        MqttTopicFilter.of(filter);
      } catch (IllegalArgumentException e) {
        throw new UnusableInputException("--subscribe: " + e.getMessage(), e);
      }
    }
    password();
    client();
  }

  boolean isVersion5() {
    return version.equals("5");
  }

  byte @Nullable [] password() {
    return passwordFile == null
        ? null
        : SmallFile.read(passwordFile, "--mqtt-password-file").getBytes(UTF_8);
  }

  /** A builder that knows where the broker is, and whom to trust. */
  MqttClientBuilder client() {
    URI address = address();
    boolean tls = List.of("mqtts", "ssl", "tls").contains(address.getScheme());
    require(
        tls || List.of("mqtt", "tcp").contains(address.getScheme()),
        "--mqtt must start with mqtt:// or mqtts://");
    require(
        tls || (authorities == null && certificate == null),
        "--mqtt-ca and --mqtt-cert need a URL that starts with mqtts://");
    int usualPort = tls ? MqttClient.DEFAULT_SERVER_PORT_SSL : MqttClient.DEFAULT_SERVER_PORT;
    return MqttClient.builder()
        .serverHost(address.getHost())
        .serverPort(address.getPort() < 0 ? usualPort : address.getPort())
        .sslConfig(tls ? MqttTls.of(authorities, certificate, key) : null);
  }

  /** No error quotes the URL, since it may hold a password. */
  private URI address() {
    String text = requireNonNull(url);
    require(
        !text.contains("@"),
        "--mqtt must hold no user or password, which others on this machine could read; give --mqtt-user and --mqtt-password-file");
    String form = "--mqtt must look like mqtt://HOST:PORT";
    try {
      URI address = new URI(text.contains("://") ? text : "mqtt://" + text);
      require(
          address.getHost() != null
              && address.getPort() <= 65_535
              && address.getPath().length() <= 1,
          form);
      return address;
    } catch (URISyntaxException e) {
      throw new UnusableInputException(form);
    }
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new UnusableInputException(otherwise);
    }
  }
}
