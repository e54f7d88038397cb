/**
 * The live dashboard: a read-only web server that follows the Kafka topics.
 *
 * <p>Browsers ask for the present state and are never pushed to. The server keeps nothing for any
 * of them, so a slow one cannot hold it back or grow its memory, and reconnecting is just asking
 * again.
 */
package io.nearmiss.app.dashboard;
