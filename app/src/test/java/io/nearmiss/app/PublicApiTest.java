package io.nearmiss.app;

import static com.tngtech.archunit.core.importer.ImportOption.Predefined.DO_NOT_INCLUDE_TESTS;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.nearmiss.schemas.WireFormat;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Lines are added to the released list and never taken from it. Schemas have their own test. */
class PublicApiTest {
  private static final Path RELEASED = Path.of("src/test/resources/io/nearmiss/app/public-api.txt");

  @Test
  void theLibrariesOfferWhatWasReleasedAndNothingByAccident() throws IOException {
    Stream<Class<?>> geometry =
        new ClassFileImporter()
            .withImportOption(DO_NOT_INCLUDE_TESTS).importPackages("io.nearmiss.geometry").stream()
                .map(JavaClass::reflect);

    assertThat(
            Stream.concat(geometry, Stream.of(WireFormat.class))
                .filter(type -> Modifier.isPublic(type.getModifiers()))
                .flatMap(PublicApiTest::signatures))
        .containsExactlyInAnyOrderElementsOf(Files.readAllLines(RELEASED));
  }

  private static Stream<String> signatures(Class<?> type) {
    String parent = type.isInterface() ? "" : " extends " + type.getSuperclass().getName();
    return Stream.of(
            Stream.of(type.toGenericString() + parent),
            Arrays.stream(type.getDeclaredFields()).map(Field::toGenericString),
            Arrays.stream(type.getDeclaredConstructors()).map(Constructor::toGenericString),
            Arrays.stream(type.getDeclaredMethods()).map(Method::toGenericString))
        .flatMap(lines -> lines)
        .filter(line -> line.startsWith("public ") || line.startsWith("protected "))
        .map(line -> line.replaceAll("\\b(io\\.nearmiss\\.\\w+|java\\.lang)\\.", ""));
  }
}
