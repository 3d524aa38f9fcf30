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

    void names(ItemKind kind, std::vector<std::string>& list) const {
        eraseIf(list, [&](std::string& name) { return visit({user, kind, name}); });
    }
    void assets(std::vector<std::string>& list) const { names(ItemKind::asset, list); }

    void choices(std::vector<BlueprintChoice>& list) const {
        eraseIf(list, [this](BlueprintChoice& choice) {
            std::string* blueprint = choice.blueprint.empty() ? nullptr : &choice.blueprint;
            return visit({user, ItemKind::grouping, choice.grouping, nullptr, blueprint}) ||
                   (blueprint != nullptr && visit({user, ItemKind::blueprint, *blueprint}));
        });
    }

    bool operator()(Player& player) const {
        choices(player.blueprints);
        names(ItemKind::grouping, player.tracked.groupings);
        return false;
    }

    bool operator()(SwitchCondition& condition) const {
        eraseIf(condition.values, [&](std::string& value) {
            return visit({user, ItemKind::worldSwitch, condition.name, nullptr, nullptr, &value});
        });
        return visit({user, ItemKind::worldSwitch, condition.name});
    }

    void trigger(Trigger& item) const {
        const std::string first = item.players.empty() ? "" : item.players.front();
        names(ItemKind::player, item.players);
        if (item.players.empty() && !first.empty()) { // or it would act on everyone; the game may still add that player
            item.players.push_back(first);
        }
        names(ItemKind::region, item.load);
        names(ItemKind::region, item.preload);
        choices(item.blueprints);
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
    bool operator()(steps::SetSwitch& step) const {
        return visit({user, ItemKind::worldSwitch, step.name, nullptr, nullptr, &step.to});
    }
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
    for (int grouping = 0; grouping < std::ssize(world.groupings); ++grouping) {
        const ReferenceWalk walk{visit, {ItemKind::grouping, grouping}};
        walk.names(ItemKind::grouping, world.groupings[grouping].after);
        eraseIf(world.groupings[grouping].when, walk);
    }
    for (int trigger = 0; trigger < std::ssize(world.triggers); ++trigger) {
        ReferenceWalk{visit, {ItemKind::trigger, trigger}}.trigger(world.triggers[trigger]);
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
