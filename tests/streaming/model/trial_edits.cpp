// How a trial changes the definition of a running world.
#include "streaming/model/random_world.h"
#include "streaming/model/trial.h"
#include "streaming/model/world_edits.h"

namespace farfield::model {

void Trial::editValues() {
    World edited = withOtherValues(world());
    redefine(std::move(edited), {}, oneIn(2));
}

void Trial::editContent() {
    World edited = withOtherContent(world());
    redefine(std::move(edited), {}, oneIn(2));
}

void Trial::restructure() {
    Renames renames;
    World edited = restructured(world(), renames, lastName_);
    // A new name that is stated to be no rename makes another thing of it.
    const bool stated = oneIn(2);
    redefine(std::move(edited), stated && oneIn(3) ? Renames{} : renames, stated);
}

void Trial::redefine(World world, const Renames& renames, bool stated) {
    repairRegions(world, renames.groupings);
    fitSpans(world);
    RC_ASSERT(static_cast<bool>(stated ? engine_.redefine(world, renames) : engine_.redefine(world)));
    const World& old = model_.world;
    WorldChange change = changeBetween(old, world, renames);
    if (!stated && !renames.groupings.empty()) {
        change.reloaded = indexNamed(old.groupings, renames.groupings[0].from);
    }
    migrate(change);
}

void Trial::reload() {
    WorldChange change = changeBetween(world(), world(), {});
    change.reloaded = anyGrouping();
    engine_.reload(change.reloaded);
    migrate(change);
}

void Trial::migrate(const WorldChange& change) {
    model_.migrate(change);
    checker_.migrate(change);
    std::erase_if(keepAlives_, [this](const auto& entry) {
        const bool gone = !model_.keepAlives.contains(entry.first);
        if (gone) {
            RC_ASSERT(!engine_.removeKeepAlive(entry.second));
        }
        return gone;
    });
}

} // namespace farfield::model
