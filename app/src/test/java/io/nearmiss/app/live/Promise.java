package io.nearmiss.app.live;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.Tag;

/**
 * Marks a test that silence never looks like safety, or that one body's trouble harms no other. It
 * uses only commands and topics, so {@code -Dnearmiss.against} can aim it at another release.
 */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@Tag("promise")
public @interface Promise {
  /** The system property that names the built checkout of another release. */
  String AGAINST = "nearmiss.against";
}
