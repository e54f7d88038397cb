/** The {@code report} command, and the self-contained HTML pages that it writes. */
package io.nearmiss.app.report;
