package io.nearmiss.app.dashboard;

import io.nearmiss.app.incident.Incident;
import io.nearmiss.core.scene.Glob;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The alert feed's filters. An empty one lets everything through.
 *
 * @param type {@code open}, or an outcome such as {@code near-miss}
 * @param site null for every site, since a site's name may be empty
 * @param body a whole id, in which {@code *} stands for any text
 */
record EncounterFilter(String type, String className, @Nullable String site, Glob body)
    implements Predicate<KnownEncounter> {

  EncounterFilter(String type, String className, @Nullable String site, String body) {
    this(type, className, site, new Glob(body.isBlank() ? "*" : body.strip()));
  }

  @Override
  public boolean test(KnownEncounter encounter) {
    Incident incident = encounter.incident();
    return (type.isEmpty()
            || type.equals(incident.outcome().key())
            || (type.equals("open") && encounter.isOpen()))
        && (className.isEmpty()
            || className.equals(incident.classA())
            || className.equals(incident.classB()))
        && (site == null || site.equals(incident.site()))
        && (body.matches(incident.a()) || body.matches(incident.b()));
  }
}
