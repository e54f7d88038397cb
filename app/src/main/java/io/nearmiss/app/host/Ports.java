package io.nearmiss.app.host;

import io.nearmiss.core.text.UnusableInputException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;

/** Kafka and Flink tell of a taken port late, and only in their logs; this tells the user. */
public final class Ports {
  public static final String LOOPBACK = "127.0.0.1";

  private Ports() {}

  /** Holds the port, or any free one for 0, until the socket is closed. */
  public static ServerSocket reserve(String host, int port, String option) {
    try {
      return new ServerSocket(port, 1, InetAddress.getByName(host));
    } catch (IOException | IllegalArgumentException e) {
      throw new UnusableInputException(
          "cannot listen on %s:%d (%s); stop what is using that port, or choose another with %s"
              .formatted(host, port, e.getMessage(), option),
          e);
    }
  }
}
