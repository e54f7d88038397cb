package io.nearmiss.formats.decode;

/** What comes first in a date that ends in its year. */
enum DateOrder {
  DMY,
  MDY
}
