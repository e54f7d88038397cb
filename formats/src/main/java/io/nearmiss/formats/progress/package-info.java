/** The progress bar of commands that read large files. */
package io.nearmiss.formats.progress;
