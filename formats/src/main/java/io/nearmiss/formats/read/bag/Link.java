package io.nearmiss.formats.read.bag;

/**
 * What a series of stamped poses is about: on this topic, the child's pose in the parent frame.
 *
 * @param child empty where the message type names no child
 */
record Link(Kind kind, String topic, String parent, String child) {
  enum Kind {
    /** A topic of one body's poses, which is no part of the tf tree. */
    POSE,
    TF,
    STATIC_TF
  }
}
