package io.nearmiss.app.dashboard;

import io.nearmiss.app.host.Ports;
import io.nearmiss.core.text.UnusableInputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Where the dashboard listens, and the token that it asks for. Only loopback goes without one. */
public final class Endpoint {
  public static final int DEFAULT_PORT = 8080;

  /** The environment variable that may hold the token. */
  public static final String TOKEN_VARIABLE = "NEARMISS_DASHBOARD_TOKEN";

  /** Too long to guess, and fit for an HTTP header. */
  private static final Pattern TOKEN = Pattern.compile("\\p{Graph}{16,1024}");

  private final InetAddress address;
  private final int port;
  private final @Nullable String token;

  /** A port of 0 stands for any that is free. */
  public Endpoint(String host, int port, @Nullable String token) {
    if (port < 0 || port > 65_535) {
      throw new UnusableInputException("--port must be from 0 to 65535, not " + port);
    }
    try {
      this.address = InetAddress.getByName(host);
    } catch (UnknownHostException e) {
      throw new UnusableInputException("--host " + host + " is not an address or a known name", e);
    }
    if (token == null && !address.isLoopbackAddress()) {
      throw new UnusableInputException(
          "--host "
              + host
              + " opens the dashboard to other machines, so it needs a token: give --token-file, or"
              + " set "
              + TOKEN_VARIABLE);
    }
    if (token != null && !TOKEN.matcher(token).matches()) {
      throw new UnusableInputException(
          "the token must be 16 to 1024 ASCII characters, with no spaces;"
              + " 'openssl rand -hex 16' makes one");
    }
    this.port = port;
    this.token = token;
  }

  /** Fails at once, with advice, if the port cannot be listened on. */
  public void requireFree() {
    try {
      Ports.reserve(host(), port, "--port").close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  String host() {
    return address.getHostAddress();
  }

  int port() {
    return port;
  }

  @Nullable String token() {
    return token;
  }

  /** The address to open in a browser. */
  String url(int boundPort) {
    String name = address.isAnyLocalAddress() ? "localhost" : host();
    return "http://" + (name.contains(":") ? "[" + name + "]" : name) + ":" + boundPort + "/";
  }
}
