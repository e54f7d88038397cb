package io.nearmiss.core.stage;

/**
 * What an engine gives one instance of a stage.
 *
 * @param restored what all the stage's instances saved, or {@link SavedProgress#NONE}
 */
public record StageContext<S, O>(
    FlowSettings settings,
    SavedProgress restored,
    KeyedStore<S> store,
    StageOutput<O> output,
    Metrics metrics) {}
