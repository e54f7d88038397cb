package io.nearmiss.formats.read.bag;

/**
 * One message.
 *
 * @param number its place among all the bag's messages, from 1
 * @param logTime the recorder's clock, in nanoseconds
 */
@SuppressWarnings("ArrayRecordComponent") // Messages are never compared.
record Message(Channel channel, long number, long logTime, byte[] payload) {}
