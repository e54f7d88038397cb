package io.nearmiss.core.stage;

/**
 * What an engine gives one instance of a stage.
 *
 * @param restored what all the stage's instances saved, or {@link SavedProgress#NONE}
 * @param heap the bytes of heap that fall to this instance of all three stages together
 */
public record StageContext<S, O>(
    FlowSettings settings,
    SavedProgress restored,
    KeyedStore<S> store,
    StageOutput<O> output,
    Metrics metrics,
    long heap) {}
