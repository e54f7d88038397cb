/**
 * A whole site in one process. Its parts talk through Kafka alone, as they would on several
 * machines.
 */
package io.nearmiss.app.up;
