package io.nearmiss.app;

import static com.tngtech.archunit.core.domain.JavaModifier.PUBLIC;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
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
          job.text job.binary job.json job.space job.scene
          job.pose job.decode.vendor job.decode
          job.watch job.era job.track job.detect job.encounter job.flow
          job.kafka job.live.source job.live
          app.host app.engine app.sort app.write app.read.mcap app.read
          app.summary app.replay app.trace app.report app.distance
          app.simulate app.broker app.live app.dashboard app.demo app.cli"""
              .split("\\s+"));

  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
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
  void geometryNeedsOnlyTheJdk() {
    classes()
        .that()
        .resideInAPackage("io.nearmiss.geometry")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage("io.nearmiss.geometry", "java..", "org.jspecify..")
        .check(PRODUCT);
  }

  @Test
  void theStagesKnowNothingOfTheEngines() {
    noClasses()
        .that()
        .resideInAnyPackage(
            "..scene",
            "..pose",
            "..space",
            "..watch",
            "..era",
            "..track",
            "..detect",
            "..encounter")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.apache.flink..", "org.apache.kafka..")
        .check(PRODUCT);
  }

  @Test
  void theJobAndTheAppShowOnlyWhatAnotherPackageUses() {
    assertThat(PRODUCT)
        .filteredOn(type -> shortPackage(type).matches("(job|app)\\..*"))
        .filteredOn(type -> type.isTopLevelClass() && type.getModifiers().contains(PUBLIC))
        .filteredOn(
            type ->
                type.getDirectDependenciesToSelf().stream()
                    .allMatch(ArchitectureTest::isWithinPackage))
        .extracting(JavaClass::getSimpleName)
        .as("entry points, what Flink makes by name, and what only tests in other packages use")
        .containsExactlyInAnyOrder(
            "Main", "JobMain", "FormatSnapshot", "MetricsEndpoint", "ReplayListener");
  }

  private static boolean isWithinPackage(Dependency use) {
    return shortPackage(use.getOriginClass()).equals(shortPackage(use.getTargetClass()));
  }

  private static String shortPackage(JavaClass type) {
    return type.getBaseComponentType().getPackageName().replace("io.nearmiss.", "");
  }
}
