package io.nearmiss.app;

import static com.tngtech.archunit.core.domain.JavaModifier.PUBLIC;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  /** Every package. Each may use only those before it, so a pose flows one way. */
  private static final List<String> ORDER =
      List.of(
          """
          geometry schemas
          core.text core.binary core.space core.volume core.scene core.pose
          core.rules core.era core.estimate core.track core.detect core.encounter core.coverage core.stage
          formats.json formats.avro formats.decode.vendor formats.decode formats.options
          formats.sort formats.progress formats.write formats.mavlink formats.read.bag formats.read
          job.flow job.kafka job.connector job.source job.live
          app.host app.command app.engine app.monitor app.incident app.output app.summary app.trace app.history
          app.report app.excerpt app.replay app.check app.distance app.simulate app.broker app.convert app.publish app.record
          app.events app.run app.dashboard app.bridge app.notify app.up app.demo app.cli"""
              .split("\\s+"));

  private static final String TESTS =
      ArchitectureTest.class.getProtectionDomain().getCodeSource().getLocation().getPath();

  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(location -> !location.contains(TESTS))
          .importPackages("io.nearmiss");

  @Test
  void packagesDependOneWay() {
    Set<String> packages = new TreeSet<>();
    Set<String> backwards = new TreeSet<>();
    for (JavaClass type : PRODUCT) {
      packages.add(shortPackage(type));
      for (Dependency use : type.getDirectDependenciesFromSelf()) {
        if (ORDER.indexOf(shortPackage(use.getTargetClass())) > ORDER.indexOf(shortPackage(type))) {
          backwards.add(use.getDescription());
        }
      }
    }

    assertThat(packages).containsExactlyInAnyOrderElementsOf(ORDER);
    assertThat(backwards).isEmpty();
  }

  @Test
  void onlyOnePackageLeansOnTheConnectorsInternals() {
    noClasses()
        .that()
        .resideOutsideOfPackage("io.nearmiss.job.connector")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "org.apache.flink.connector.base.source..",
            "org.apache.flink.connector.kafka..internal..",
            "org.apache.flink.connector.kafka.source.metrics",
            "org.apache.flink.connector.kafka.source.reader",
            "org.apache.flink.connector.kafka.source.reader.fetcher")
        .check(PRODUCT);
  }

  @Test
  void geometryNeedsOnlyTheJdk() {
    classes()
        .that()
        .resideInAPackage("io.nearmiss.geometry")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage("io.nearmiss.geometry", "java..", "org.jspecify..")
        .check(PRODUCT);
  }

  /** Two machines must agree on a pose to the bit, and Math's results may vary between them. */
  @Test
  void posesAndEventsUseOnlyStrictFunctions() {
    assertThat(
            PRODUCT.stream()
                .filter(
                    type -> shortPackage(type).matches("geometry|core\\..*|formats\\.decode.*")))
        .flatExtracting(JavaClass::getMethodCallsFromSelf)
        .filteredOn(call -> call.getTargetOwner().isEquivalentTo(Math.class))
        .filteredOn(call -> call.getName().matches("a?(sin|cos|tan)[h2]?|exp.*|log.*|pow|cbrt"))
        .isEmpty();
  }

  @Test
  void theInnerModulesShowOnlyWhatAnotherPackageUses() {
    assertThat(PRODUCT)
        .filteredOn(type -> shortPackage(type).matches("(core|formats|job|app)\\..*"))
        .filteredOn(type -> type.isTopLevelClass() && type.getModifiers().contains(PUBLIC))
        .filteredOn(
            type ->
                type.getDirectDependenciesToSelf().stream()
                    .allMatch(ArchitectureTest::isWithinPackage))
        .extracting(JavaClass::getSimpleName)
        .isSubsetOf(
            // Entry points, and what Flink makes by name.
            "Main",
            "JobMain",
            "FormatSnapshot",
            "MetricsEndpoint",
            "Deliveries",
            // Constants are inlined and lambdas name no type, so the uses of these cannot be seen.
            "CoverageListener",
            "ExitStatus",
            // Tests in other packages and the benchmarks use these.
            "ReplayJob",
            "ReplayListener",
            "PoseJournal",
            "Locator",
            "Sensors",
            "Scenario");
  }

  private static boolean isWithinPackage(Dependency use) {
    return shortPackage(use.getOriginClass()).equals(shortPackage(use.getTargetClass()));
  }

  private static String shortPackage(JavaClass type) {
    return type.getBaseComponentType().getPackageName().replace("io.nearmiss.", "");
  }
}
