/**
 * Sends alerts to a webhook. Records pass from {@code Triage}, which decides what is news, through
 * {@code CoolDowns} to the {@code Outbox}, and leave it only once the webhook has taken them.
 */
package io.nearmiss.app.notify;
