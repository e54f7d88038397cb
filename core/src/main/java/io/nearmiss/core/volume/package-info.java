/** What obstacles and zones fill: shapes, and prisms over polygons and maps of any size. */
package io.nearmiss.core.volume;
