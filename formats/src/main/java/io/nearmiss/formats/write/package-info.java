/** Files that appear whole or not at all, and Avro containers. */
package io.nearmiss.formats.write;
