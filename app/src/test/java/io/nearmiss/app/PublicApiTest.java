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
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Each release has a list of the signatures that it added, which never changes afterwards. */
class PublicApiTest {
  private static final Path LISTS = Path.of("src/test/resources/io/nearmiss/app/public-api");

  @Test
  void theLibrariesOfferWhatWasReleasedAndNothingByAccident() throws IOException {
    Stream<Class<?>> written =
        Stream.concat(publicTypesOf("io.nearmiss.geometry"), Stream.of(WireFormat.class));
    List<String> released = new ArrayList<>(listed("1.0.0"));
    released.addAll(listed("1.1.0"));

    assertThat(written.flatMap(PublicApiTest::signatures))
        .containsExactlyInAnyOrderElementsOf(released);
  }

  /** The list leaves out the constructors that take every field, which grow with their schemas. */
  @Test
  void theClassesThatAvroGeneratesKeepWhatWasReleased() throws IOException {
    assertThat(publicTypesOf("io.nearmiss.schemas").flatMap(PublicApiTest::signatures))
        .containsAll(listed("1.0.0-generated"));
  }

  private static List<String> listed(String name) throws IOException {
    return Files.readAllLines(LISTS.resolve(name + ".txt"));
  }

  private static Stream<Class<?>> publicTypesOf(String packageName) {
    return new ClassFileImporter()
        .withImportOption(DO_NOT_INCLUDE_TESTS).importPackages(packageName).stream()
            .<Class<?>>map(JavaClass::reflect)
            .filter(type -> Modifier.isPublic(type.getModifiers()));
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
