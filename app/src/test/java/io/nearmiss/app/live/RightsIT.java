package io.nearmiss.app.live;

import static io.nearmiss.app.live.TestTopics.awaitThat;
import static org.assertj.core.api.Assertions.assertThat;

import io.nearmiss.app.broker.EmbeddedBroker;
import io.nearmiss.job.kafka.Topics;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.metadata.authorizer.StandardAuthorizer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The rights that the docs list are enough, on a broker that allows nothing else. */
@Tag("slow")
class RightsIT {
  private static final String LOGIN =
      "org.apache.kafka.common.security.plain.PlainLoginModule required username=\"%1$s\" password=\"%1$s\" user_admin=\"admin\" user_monitor=\"monitor\";";

  @TempDir private Path folder;

  @Test
  void exactlyOnceAsksForTheRightToReadItsEventsAndThenNeedsNoOther() throws Exception {
    try (EmbeddedBroker broker = guardedBroker();
        TestTopics topics =
            new TestTopics(broker.bootstrap(), "--kafka-config=" + config("admin"));
        Admin admin = topics.kafka().newAdmin()) {
      topics.publish(Couples.of(0, 0, 10));
      Topics names = topics.kafka().topics();
      String prefix = names.events().replaceFirst("events$", "");
      allow(admin, AclOperation.READ, ResourceType.TOPIC, topics.poseTopic());
      allow(admin, AclOperation.READ, ResourceType.GROUP, prefix + "monitor");
      for (String output : List.of(names.events(), names.status(), names.rejected())) {
        allow(admin, AclOperation.WRITE, ResourceType.TOPIC, output);
      }
      allow(admin, AclOperation.WRITE, ResourceType.TRANSACTIONAL_ID, names.events());
      String[] run = {
        "run",
        "--kafka=" + broker.bootstrap(),
        "--kafka-config=" + config("monitor"),
        "--topic-prefix=" + prefix,
        "--state=" + folder.resolve("state"),
        "--exactly-once"
      };

      Command refused = Command.start(run);
      assertThat(refused.status()).isEqualTo(2);
      assertThat(refused.err()).contains("needs the right to read " + names.events());

      allow(admin, AclOperation.READ, ResourceType.TOPIC, names.events());
      try (Command allowed = Command.start(run).awaitSaying("Watching")) {
        assertThat(topics.awaitEvents(2)).hasSize(2);
        assertThat(allowed.stop()).isZero();
        assertThat(allowed.err()).contains("The state is saved").doesNotContain("trying again");
      }
    }
  }

  private EmbeddedBroker guardedBroker() {
    return EmbeddedBroker.start(
        0,
        folder.resolve("kafka"),
        Map.of(
            "listener.security.protocol.map", "CLIENT:SASL_PLAINTEXT,CONTROLLER:PLAINTEXT",
            "sasl.enabled.mechanisms", "PLAIN",
            "sasl.mechanism.inter.broker.protocol", "PLAIN",
            "listener.name.client.plain.sasl.jaas.config", LOGIN.formatted("admin"),
            "authorizer.class.name", StandardAuthorizer.class.getName(),
            "super.users", "User:admin;User:ANONYMOUS"));
  }

  private Path config(String user) throws IOException {
    return Files.write(
        folder.resolve(user + ".properties"),
        List.of(
            "security.protocol=SASL_PLAINTEXT",
            "sasl.mechanism=PLAIN",
            "sasl.jaas.config=" + LOGIN.formatted(user)));
  }

  private static void allow(Admin admin, AclOperation operation, ResourceType type, String name)
      throws Exception {
    PatternType match =
        type == ResourceType.TRANSACTIONAL_ID ? PatternType.PREFIXED : PatternType.LITERAL;
    AclBinding right =
        new AclBinding(
            new ResourcePattern(type, name, match),
            new AccessControlEntry("User:monitor", "*", operation, AclPermissionType.ALLOW));
    admin.createAcls(List.of(right)).all().get();
    awaitThat(
        () ->
            admin
                .describeAcls(AclBindingFilter.ANY)
                .values()
                .toCompletionStage()
                .toCompletableFuture()
                .join(),
        all -> all.contains(right));
  }
}
