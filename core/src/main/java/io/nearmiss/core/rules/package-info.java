/**
 * Applies the scene's rules: whether a pair is watched, at what threshold, and how far to pad its
 * bounds.
 */
package io.nearmiss.core.rules;
