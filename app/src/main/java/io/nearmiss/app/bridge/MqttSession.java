package io.nearmiss.app.bridge;

import com.hivemq.client.mqtt.MqttClientBuilder;
import com.hivemq.client.mqtt.MqttGlobalPublishFilter;
import com.hivemq.client.mqtt.datatypes.MqttQos;
import com.hivemq.client.mqtt.mqtt3.Mqtt3AsyncClient;
import com.hivemq.client.mqtt.mqtt3.message.auth.Mqtt3SimpleAuth;
import com.hivemq.client.mqtt.mqtt5.Mqtt5AsyncClient;
import com.hivemq.client.mqtt.mqtt5.message.auth.Mqtt5SimpleAuth;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The same calls on the client's two interfaces, for MQTT 3.1.1 and 5. The session is persistent,
 * so the broker keeps what has not been acknowledged.
 */
record MqttSession(
    Function<String, CompletableFuture<?>> subscriber,
    Supplier<CompletableFuture<?>> disconnecter) {
  /** A dead link shows within twice this, and a broker forgives a pause of half of it. */
  private static final int KEEP_ALIVE_SECONDS = 10;

  private static final int SESSION_SECONDS = 3_600;
  private static final int MOST_UNACKNOWLEDGED = 4_096;

  /** The client would drop messages, uncounted, that waited too long for another thread. */
  private static final Executor NETWORK_THREAD = Runnable::run;

  /** Is called on the client's network thread. */
  interface Receiver {
    void receive(String topic, byte[] payload, MqttQos qos, boolean retained, Runnable acknowledge);
  }

  /** Returns at once. The builder's listeners hear how connecting goes. */
  static MqttSession open(MqttClientBuilder builder, MqttOptions options, Receiver receiver) {
    return options.isVersion5()
        ? version5(builder, options, receiver)
        : version3(builder, options, receiver);
  }

  private static MqttSession version3(
      MqttClientBuilder builder, MqttOptions options, Receiver receiver) {
    Mqtt3SimpleAuth auth = null;
    if (options.user != null) {
      var user = Mqtt3SimpleAuth.builder().username(options.user);
      byte[] password = options.password();
      auth = (password == null ? user : user.password(password)).build();
    }
    Mqtt3AsyncClient client = builder.useMqttVersion3().simpleAuth(auth).buildAsync();
    client.publishes(
        MqttGlobalPublishFilter.ALL,
        got ->
            receiver.receive(
                got.getTopic().toString(),
                got.getPayloadAsBytes(),
                got.getQos(),
                got.isRetain(),
                got::acknowledge),
        NETWORK_THREAD,
        true);
    var unused = client.connectWith().cleanSession(false).keepAlive(KEEP_ALIVE_SECONDS).send();
    return new MqttSession(
        filter -> client.subscribeWith().topicFilter(filter).qos(MqttQos.AT_LEAST_ONCE).send(),
        client::disconnect);
  }

  private static MqttSession version5(
      MqttClientBuilder builder, MqttOptions options, Receiver receiver) {
    Mqtt5SimpleAuth auth = null;
    if (options.user != null) {
      var user = Mqtt5SimpleAuth.builder().username(options.user);
      byte[] password = options.password();
      auth = (password == null ? user : user.password(password)).build();
    }
    Mqtt5AsyncClient client = builder.useMqttVersion5().simpleAuth(auth).buildAsync();
    client.publishes(
        MqttGlobalPublishFilter.ALL,
        got ->
            receiver.receive(
                got.getTopic().toString(),
                got.getPayloadAsBytes(),
                got.getQos(),
                got.isRetain(),
                got::acknowledge),
        NETWORK_THREAD,
        true);
    var unused =
        client
            .connectWith()
            .cleanStart(false)
            .sessionExpiryInterval(SESSION_SECONDS)
            .keepAlive(KEEP_ALIVE_SECONDS)
            .restrictions()
            .receiveMaximum(MOST_UNACKNOWLEDGED)
            .applyRestrictions()
            .send();
    return new MqttSession(
        filter -> client.subscribeWith().topicFilter(filter).qos(MqttQos.AT_LEAST_ONCE).send(),
        client::disconnect);
  }
}
