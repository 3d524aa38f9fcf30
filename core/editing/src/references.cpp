#include "references.h"

#include "item_lists.h"

namespace farfield {
namespace {

/// Each call operator returns whether what it was given is to be dropped.
struct ReferenceWalk {
    const std::function<bool(const Reference&)>& visit;
    Item user;

    bool operator()(RegionCells& box) const { return visit({user, ItemKind::grouping, box.grouping, &box.lod}); }
    bool operator()(KeepAlive& keepAlive) const {
        return visit({user, ItemKind::grouping, keepAlive.grouping, &keepAlive.lod});
    }

    bool operator()(InlineObject& object) const { return visit({user, ItemKind::asset, object.asset}); }

    void assets(std::vector<std::string>& names) const {
        eraseIf(names, [this](std::string& name) { return visit({user, ItemKind::asset, name}); });
    }

    bool operator()(Player& player) const {
        eraseIf(player.blueprints, [this](BlueprintChoice& choice) {
            return visit({user, ItemKind::grouping, choice.grouping, nullptr, &choice.blueprint}) ||
                   visit({user, ItemKind::blueprint, choice.blueprint});
        });
        eraseIf(player.tracked.groupings,
                [this](std::string& name) { return visit({user, ItemKind::grouping, name}); });
        return false;
    }

    bool operator()(steps::SetBlueprint& step) const {
        return visit({user, ItemKind::player, step.name}) ||
               visit({user, ItemKind::grouping, step.grouping, nullptr, step.blueprint ? &*step.blueprint : nullptr}) ||
               (step.blueprint && visit({user, ItemKind::blueprint, *step.blueprint}));
    }

    bool operator()(steps::Move& step) const { return visit({user, ItemKind::player, step.name}); }
    bool operator()(steps::Travel& step) const { return visit({user, ItemKind::player, step.name}); }
    bool operator()(steps::Replay& step) const { return visit({user, ItemKind::player, step.name}); }
    bool operator()(steps::Remove& step) const { return visit({user, ItemKind::player, step.name}); }
    bool operator()(steps::LoadRegion& step) const { return visit({user, ItemKind::region, step.name}); }
    bool operator()(steps::UnloadRegion& step) const { return visit({user, ItemKind::region, step.name}); }
    bool operator()(steps::PreloadRegion& step) const { return visit({user, ItemKind::region, step.name}); }
    bool operator()(steps::Turn& step) const { return visit({user, ItemKind::player, step.name}); }
    bool operator()(steps::SetSwitch&) const { return false; }
    bool operator()(steps::SetBudget&) const { return false; }
    bool operator()(steps::SetRangeScale&) const { return false; }
    bool operator()(steps::Settle&) const { return false; }
    bool operator()(steps::Wait&) const { return false; }
    bool operator()(steps::Snapshot&) const { return false; }
};

void forEachAssetReference(World& world, const std::function<bool(const Reference&)>& visit) {
    for (int index = 0; index < std::ssize(world.assets); ++index) {
        Asset& asset = world.assets[index];
        const Item user{ItemKind::asset, index};
        ReferenceWalk{visit, user}.assets(asset.needs);
        if (!asset.simpler.empty() && visit({user, ItemKind::asset, asset.simpler})) {
            asset.simpler.clear();
        }
    }
    for (int index = 0; index < std::ssize(world.groupings); ++index) {
        int part = 0;
        for (LodGroup& lod : world.groupings[index].lods) {
            const ReferenceWalk walk{visit, {ItemKind::lod, index, part++}};
            walk.assets(lod.assets);
            for (Override& box : lod.overrides) {
                if (box.assets) {
                    walk.assets(*box.assets);
                }
            }
        }
        part = 0;
        eraseIf(world.groupings[index].source.objects,
                [&](InlineObject& object) { return ReferenceWalk{visit, {ItemKind::object, index, part++}}(object); });
    }
}

} // namespace

void forEachReference(Design& design, const std::function<bool(const Reference&)>& visit) {
    World& world = design.world;
    forEachAssetReference(world, visit);
    for (int region = 0; region < std::ssize(world.regions); ++region) {
        eraseIf(world.regions[region].cells, ReferenceWalk{visit, {ItemKind::region, region}});
    }
    int index = 0;
    eraseIf(world.players, [&](Player& player) { return ReferenceWalk{visit, {ItemKind::player, index++}}(player); });
    index = 0;
    eraseIf(world.keepAlives,
            [&](KeepAlive& item) { return ReferenceWalk{visit, {ItemKind::keepAlive, index++}}(item); });
    for (int scenario = 0; scenario < std::ssize(design.scenarios); ++scenario) {
        index = 0;
        eraseIf(design.scenarios[scenario].scenario.steps, [&](Step& step) {
            return std::visit(ReferenceWalk{visit, {ItemKind::step, scenario, index++}}, step);
        });
    }
}

} // namespace farfield
