package io.nearmiss.app.bridge;

import io.nearmiss.app.host.Ports;
import io.nearmiss.core.scene.GeoOrigin;
import io.nearmiss.core.text.UnusableInputException;
import io.nearmiss.formats.mavlink.MavlinkOptions;
import java.net.InetSocketAddress;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that choose live feeds. */
public final class BridgeOptions {
  private static final Pattern ADDRESS = Pattern.compile("(?:udp://)?(?:(.+):)?(\\d{1,5})");

  @Mixin MqttOptions mqtt = new MqttOptions();

  @Option(
      names = "--mavlink",
      paramLabel = "HOST:PORT",
      description =
          "A UDP address of this machine to listen for MAVLink on, such as 0.0.0.0:14550. A port alone is on loopback.")
  private @Nullable String mavlinkAddress;

  @Mixin MavlinkOptions mavlink = new MavlinkOptions();

  /** Whether any feed was asked for. */
  public boolean isGiven() {
    return mqtt.url != null || mavlinkAddress != null;
  }

  /** Checks the flags and reads their files, before anything slow is started. */
  public void check(@Nullable GeoOrigin origin) {
    mqtt.check();
    if (mavlinkAddress() != null && origin == null) {
      throw new UnusableInputException(
          "--mavlink needs a --scene with an origin: {lat, lon, alt}, since MAVLink gives lat and lon");
    }
  }

  @Nullable InetSocketAddress mavlinkAddress() {
    if (mavlinkAddress == null) {
      return null;
    }
    Matcher parts = ADDRESS.matcher(mavlinkAddress);
    if (!parts.matches() || Integer.parseInt(parts.group(2)) > 65_535) {
      throw new UnusableInputException(
          "--mavlink must look like 0.0.0.0:14550, not " + mavlinkAddress);
    }
    return new InetSocketAddress(
        Objects.requireNonNullElse(parts.group(1), Ports.LOOPBACK),
        Integer.parseInt(parts.group(2)));
  }
}
