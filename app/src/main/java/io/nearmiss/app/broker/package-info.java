/** The {@code broker} command: a Kafka of one node, inside this process. */
package io.nearmiss.app.broker;
