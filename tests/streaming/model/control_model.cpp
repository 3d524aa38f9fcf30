#include "streaming/model/control_model.h"

namespace farfield::model {
namespace {

bool isWithin(const Bounds& box, double margin, const Vec3& position) {
    const auto along = [&](int axis) {
        return position[axis] >= box.min[axis] - margin && position[axis] <= box.max[axis] + margin;
    };
    return along(0) && along(1) && along(2);
}

RegionState stateAtStart(const Region& region) {
    return region.loadAtStart ? RegionState::loaded : RegionState::unloaded;
}

} // namespace

ControlModel::ControlModel(World world) : demand{std::move(world)} {
    for (const Region& region : demand.world.regions) {
        gameRegions.push_back(stateAtStart(region));
    }
    for (const Switch& each : demand.world.switches) {
        switches[each.name] = each.start.empty() ? each.values[0] : each.start;
    }
}

bool ControlModel::isOn(int grouping) const {
    return std::ranges::all_of(world().groupings[grouping].when, [this](const SwitchCondition& condition) {
        return std::ranges::count(condition.values, switches.at(condition.name)) > 0;
    });
}

void ControlModel::setBlueprint(int id, int grouping, int blueprint) {
    GamePlayer& player = players.at(id);
    if (blueprint < 0) {
        player.blueprints.erase(grouping);
    } else {
        player.blueprints[grouping] = blueprint;
    }
    std::erase_if(demand.players.at(id).views, [&](const auto& entry) {
        return entry.first == grouping && entry.second.blueprint != blueprint && !player.replaced.contains(grouping);
    });
}

void ControlModel::chooseBlueprints(int id) {
    GamePlayer& player = players.at(id);
    player.replaced.clear();
    std::map<int, int> chosen = player.blueprints;
    for (const Trigger& trigger : world().triggers) {
        if (player.inside.contains(trigger.name)) {
            for (const BlueprintChoice& choice : trigger.blueprints) {
                const int grouping = indexNamed(world().groupings, choice.grouping);
                chosen[grouping] = indexNamed(world().blueprints, choice.blueprint);
                player.replaced.insert(grouping);
            }
        }
    }
    std::map<int, Viewpoint>& views = demand.players.at(id).views;
    std::erase_if(views, [&chosen](const auto& entry) {
        return !chosen.contains(entry.first) || chosen.at(entry.first) != entry.second.blueprint;
    });
    for (const auto& [grouping, blueprint] : chosen) {
        if (blueprint >= 0) {
            views.try_emplace(grouping, Viewpoint{blueprint});
        }
    }
}

void ControlModel::setRangeScale(double scale) {
    if (std::exchange(demand.rangeScale, scale) != scale) {
        for (auto& [id, player] : demand.players) {
            for (auto& [grouping, view] : player.views) {
                view = {view.blueprint};
            }
        }
    }
}

void ControlModel::followTriggers(int id) {
    GamePlayer& player = players.at(id);
    const std::set<std::string> before = std::exchange(player.inside, {});
    for (const Trigger& trigger : world().triggers) {
        const double margin = before.contains(trigger.name) && !player.teleported ? trigger.margin : 0;
        if ((!trigger.players.empty() && std::ranges::count(trigger.players, player.name) == 0) ||
            !isWithin(trigger.box, margin, demand.players.at(id).position)) {
            continue;
        }
        player.inside.insert(trigger.name);
        for (const std::string& name : trigger.load) {
            regions[indexNamed(world().regions, name)] = RegionState::loaded;
        }
        for (const std::string& name : trigger.preload) {
            RegionState& state = regions[indexNamed(world().regions, name)];
            state = std::max(state, RegionState::preloaded);
        }
    }
    player.teleported = false;
}

void ControlModel::tally() {
    regions = gameRegions;
    for (const auto& [id, player] : players) {
        followTriggers(id);
        chooseBlueprints(id);
    }
    demand.loadedRegions.clear();
    preloads.clear();
    for (int region = 0; region < std::ssize(regions); ++region) {
        if (regions[region] == RegionState::loaded) {
            demand.loadedRegions.insert(region);
        } else if (regions[region] == RegionState::preloaded) {
            for (const auto& [cell, lod] : demand.cellsOfRegion(region)) {
                const PlainContent& content = demand.content(cell.grouping);
                if (content.hasContent(cell.cell, content.span(lod))) {
                    preloads.emplace(cell.inSpan(content.span(lod)), lod);
                }
            }
        }
    }
    demand.off.clear();
    for (int grouping = 0; grouping < std::ssize(world().groupings); ++grouping) {
        if (!isOn(grouping)) {
            demand.off.insert(grouping);
        }
    }
    demand.tally();
}

void ControlModel::migrate(const WorldChange& change) {
    demand.migrate(change);
    for (auto& [id, player] : players) {
        for (const auto& [grouping, blueprint] : std::exchange(player.blueprints, {})) {
            if (change.blueprints[blueprint] >= 0 &&
                demand.fits(change.blueprints[blueprint], change.groupings[grouping])) {
                player.blueprints[change.groupings[grouping]] = change.blueprints[blueprint];
            }
        }
        for (const int grouping : std::exchange(player.replaced, {})) {
            if (change.groupings[grouping] >= 0) {
                player.replaced.insert(change.groupings[grouping]);
            }
        }
    }
    // A region follows its `load_at_start` if it is new or that has changed.
    const std::vector<RegionState> before = std::exchange(gameRegions, {});
    for (const Region& region : world().regions) {
        gameRegions.push_back(stateAtStart(region));
    }
    for (std::size_t old = 0; old < before.size(); ++old) {
        const int region = change.regions[old];
        if (region >= 0 && world().regions[region].loadAtStart == change.before.regions[old].loadAtStart) {
            gameRegions[region] = before[old];
        }
    }
}

} // namespace farfield::model
