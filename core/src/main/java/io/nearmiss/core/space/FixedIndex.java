package io.nearmiss.core.space;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds obstacles or zones by site and place. A thing with no site is on every site. */
public final class FixedIndex<T> {
  private final BoundsTree<T> everywhere;
  private final Map<String, BoundsTree<T>> bySite = new HashMap<>();

  /** Where a thing stands. */
  public record Place(@Nullable String site, Bounds bounds) {}

  public FixedIndex(List<T> things, Function<T, Place> placeOf) {
    List<T> siteless = new ArrayList<>();
    Map<String, List<T>> sited = new HashMap<>();
    for (T thing : things) {
      String site = placeOf.apply(thing).site();
      (site == null ? siteless : sited.computeIfAbsent(site, key -> new ArrayList<>())).add(thing);
    }
    Function<T, Bounds> boundsOf = placeOf.andThen(Place::bounds);
    everywhere = new BoundsTree<>(siteless, boundsOf);
    sited.forEach((site, onSite) -> bySite.put(site, new BoundsTree<>(onSite, boundsOf)));
  }

  public void forEachMeeting(String site, Bounds bounds, Consumer<T> found) {
    everywhere.forEachMeeting(bounds, found);
    BoundsTree<T> tree = bySite.get(site);
    if (tree != null) {
      tree.forEachMeeting(bounds, found);
    }
  }
}
