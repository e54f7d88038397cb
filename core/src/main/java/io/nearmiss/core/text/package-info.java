/** Ids, times, counts and other values as people write and read them. */
package io.nearmiss.core.text;
