/**
 * The {@code excerpt} command, which packs the moments around one encounter for someone outside.
 */
package io.nearmiss.app.excerpt;
