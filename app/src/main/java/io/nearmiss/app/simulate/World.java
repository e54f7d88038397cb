package io.nearmiss.app.simulate;

import java.util.List;

/** A scenario laid out for some number of bodies. */
interface World {
  List<SimulatedBody> bodies();

  /** The matching scene, as commented YAML. The noise is that of the sensors, or 0 for none. */
  String scene(double noise);
}
