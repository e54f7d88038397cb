package io.nearmiss.formats.read.bag;

/** A topic, with the name of its schema (empty if it has none) and its messages' encoding. */
record Channel(String topic, String type, String encoding) {}
