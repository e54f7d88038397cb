/** Turns a row or a JSON object into a pose: which column is which, and in what unit. */
package io.nearmiss.formats.decode;
