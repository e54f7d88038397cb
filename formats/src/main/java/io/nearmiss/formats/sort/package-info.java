/** Sorts more items than fit in memory. */
package io.nearmiss.formats.sort;
