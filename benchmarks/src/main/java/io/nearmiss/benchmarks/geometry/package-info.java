/** Times the distance queries beside those of other libraries. */
package io.nearmiss.benchmarks.geometry;
