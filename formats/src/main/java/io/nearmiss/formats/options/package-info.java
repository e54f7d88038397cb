/** The flags that choose a scene. */
package io.nearmiss.formats.options;
