package io.nearmiss.formats.read.bag;

/**
 * A coordinate frame. Robots that each publish their own tf topic use the same frame names, so the
 * name alone does not tell them apart.
 *
 * @param scope the namespace of the tf topic
 */
record TfFrame(String scope, String name) {
  String label() {
    return RosNames.join(scope, name);
  }
}
