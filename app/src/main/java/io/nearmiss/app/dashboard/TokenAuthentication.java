package io.nearmiss.app.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.javalin.http.Context;
import io.javalin.http.ForbiddenResponse;
import io.javalin.http.Header;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Decides who may see the dashboard, and tells browsers to run nothing but the page's own code. */
final class TokenAuthentication {
  private static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
          + " form-action 'self'; base-uri 'none'; frame-ancestors 'none';"
          + " require-trusted-types-for 'script'";
  private static final Pattern LOOPBACK_HOST =
      Pattern.compile("(?i)(localhost|127(\\.\\d{1,3}){3}|\\[::1]|\\[(0:){7}1])(:\\d{1,5})?");
  private static final String BEARER = "Bearer ";
  private static final int COOKIE_SECONDS = 30 * 24 * 3_600;

  /** A digest of the token, which is what the cookie holds. Null if there is no token. */
  private final @Nullable String tokenDigest;

  /** Browsers share cookies among a host's ports, so each token gets its own cookie name. */
  private final String cookie;

  TokenAuthentication(@Nullable String token) {
    this.tokenDigest = token == null ? null : digest(token);
    this.cookie = "nearmiss-" + digest("name of " + tokenDigest).substring(0, 2);
  }

  /** Runs before every request is answered. */
  void checkHostAndSetHeaders(Context context) {
    context
        .header(Header.CONTENT_SECURITY_POLICY, POLICY)
        .header(Header.X_CONTENT_TYPE_OPTIONS, "nosniff")
        .header(Header.REFERRER_POLICY, "no-referrer")
        .header(Header.CROSS_ORIGIN_RESOURCE_POLICY, "same-origin")
        .header(Header.CACHE_CONTROL, "no-store");
    // DNS rebinding: a web site can point its own name at 127.0.0.1, and then read these answers.
    String host = context.header(Header.HOST);
    if (tokenDigest == null && (host == null || !LOOPBACK_HOST.matcher(host).matches())) {
      throw new ForbiddenResponse(
          "Without a token the dashboard answers only as localhost. To reach it by another name,"
              + " start it with --token-file.");
    }
  }

  boolean admits(Context context) {
    String authorization = context.header(Header.AUTHORIZATION);
    return tokenDigest == null
        || matches(context.cookie(cookie))
        || (authorization != null
            && authorization.regionMatches(true, 0, BEARER, 0, BEARER.length())
            && matches(digest(authorization.substring(BEARER.length()))));
  }

  /** Gives the browser a cookie if this is the token. */
  boolean signIn(Context context, @Nullable String token) {
    if (token == null || !matches(digest(token.strip()))) {
      return false;
    }
    boolean https = "https".equalsIgnoreCase(context.header(Header.X_FORWARDED_PROTO));
    String attributes = "; HttpOnly; SameSite=Lax; Max-Age=" + COOKIE_SECONDS;
    context.header(
        Header.SET_COOKIE, cookie + "=" + tokenDigest + attributes + (https ? "; Secure" : ""));
    return true;
  }

  private boolean matches(@Nullable String offered) {
    return tokenDigest != null
        && offered != null
        && MessageDigest.isEqual(offered.getBytes(UTF_8), tokenDigest.getBytes(UTF_8));
  }

  private static String digest(String text) {
    try {
      byte[] hash = MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8));
      return Base64.getUrlEncoder().withoutPadding().encodeToString(hash);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JDK has SHA-256", e);
    }
  }
}
