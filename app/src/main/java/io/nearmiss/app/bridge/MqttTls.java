package io.nearmiss.app.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.hivemq.client.mqtt.MqttClientSslConfig;
import io.nearmiss.app.command.SmallFile;
import io.nearmiss.core.text.UnusableInputException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/** TLS settings from the PEM files that brokers hand out. The host's name is always checked. */
final class MqttTls {
  private static final Pattern KEY =
      Pattern.compile("-----BEGIN PRIVATE KEY-----([A-Za-z0-9+/=\\s]+)-----END");
  private static final char[] NO_PASSWORD = {};

  private MqttTls() {}

  static MqttClientSslConfig of(
      @Nullable Path authorities, @Nullable Path certificate, @Nullable Path key) {
    try {
      return MqttClientSslConfig.builder()
          .trustManagerFactory(authorities == null ? null : trusting(authorities))
          .keyManagerFactory(
              certificate == null || key == null ? null : presenting(certificate, key))
          .build();
    } catch (GeneralSecurityException | IOException | IllegalArgumentException e) {
      throw new UnusableInputException(
          "--mqtt-ca, --mqtt-cert or --mqtt-key cannot be used: " + e.getMessage(), e);
    }
  }

  private static TrustManagerFactory trusting(Path authorities)
      throws GeneralSecurityException, IOException {
    KeyStore store = emptyStore();
    for (Certificate authority : certificates(authorities, "--mqtt-ca")) {
      store.setCertificateEntry("authority " + store.size(), authority);
    }
    TrustManagerFactory trust =
        TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    trust.init(store);
    return trust;
  }

  private static KeyManagerFactory presenting(Path certificate, Path keyFile)
      throws GeneralSecurityException, IOException {
    Certificate[] chain = certificates(certificate, "--mqtt-cert");
    Matcher pem = KEY.matcher(SmallFile.read(keyFile, "--mqtt-key"));
    if (!pem.find()) {
      throw new UnusableInputException(
          "--mqtt-key: "
              + keyFile
              + " has no BEGIN PRIVATE KEY; 'openssl pkey -in FILE' converts a key to that form");
    }
    PrivateKey key =
        KeyFactory.getInstance(chain[0].getPublicKey().getAlgorithm())
            .generatePrivate(new PKCS8EncodedKeySpec(Base64.getMimeDecoder().decode(pem.group(1))));
    KeyStore store = emptyStore();
    store.setKeyEntry("client", key, NO_PASSWORD, chain);
    KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    keys.init(store, NO_PASSWORD);
    return keys;
  }

  private static Certificate[] certificates(Path file, String option) {
    String problem = option + ": " + file + " must hold certificates in PEM, and nothing else";
    try {
      Certificate[] found =
          CertificateFactory.getInstance("X.509")
              .generateCertificates(
                  new ByteArrayInputStream(SmallFile.read(file, option).getBytes(UTF_8)))
              .toArray(Certificate[]::new);
      if (found.length == 0) {
        throw new UnusableInputException(problem);
      }
      return found;
    } catch (CertificateException e) {
      throw new UnusableInputException(problem, e);
    }
  }

  private static KeyStore emptyStore() throws GeneralSecurityException, IOException {
    KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
    store.load(null, null);
    return store;
  }
}
