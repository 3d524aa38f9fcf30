// The rules of each update. Those of its limits, and of an engine at rest, have files of their own.
#include "streaming/model/control_checker.h"

namespace farfield::model {
namespace {

constexpr int preloadPriority = INT32_MIN;

/// Whether two blocks of any groupings share some space, along the axes that both grids use.
bool shareSpace(const Bounds& a, const Bounds& b) {
    const auto along = [&](int axis) {
        return a.size()[axis] == 0 || b.size()[axis] == 0 || (a.min[axis] < b.max[axis] && b.min[axis] < a.max[axis]);
    };
    return along(0) && along(1) && along(2);
}

} // namespace

int ControlChecker::wantedIn(const Cells& cells, const CellKey& block) {
    const auto found = cells.find(block);
    return found == cells.end() ? 0 : found->second.wantedLod;
}

bool ControlChecker::anyOver(const Steps& steps, EventKind kind, const CellKey& block) {
    return std::ranges::any_of(steps, [&](const Ledger::Step& step) {
        return step.event.kind == kind && overlap({step.event.grouping, step.event.cell, step.event.span}, block);
    });
}

bool ControlChecker::isAwaited(const CellKey& block, int lod) const {
    if (wantedIn(cells_, block) != lod || cells_.at(block).shownLod == lod) {
        return false;
    }
    // All the sets of a split count as failed if one has.
    const std::vector<CellKey> shown = ledger_.shownOver(block);
    const CellKey& swap = shown.size() == 1 && shown[0].span > block.span ? shown[0] : block;
    return std::ranges::none_of(givenUp_, [&swap](const CellKey& other) { return overlap(other, swap); });
}

void ControlChecker::migrate() {
    redefined_ = true;
    groupingsKnown_ = false;
    shownGroupings_.clear();
    cells_.clear();
    incoming_.clear();
    comesAfter_.clear();
}

void ControlChecker::check(const Update& update, const Steps& steps) {
    totals_ = engine_.statistics();
    cellsBefore_ = std::exchange(cells_, {});
    givenUp_.clear();
    for (WorldCell& cell : engine_.cells()) {
        const CellKey block{cell.grouping, cell.cell, cell.span};
        if (cell.progress == Progress::failed) {
            givenUp_.push_back(block);
        }
        cells_.emplace_hint(cells_.end(), block, std::move(cell));
    }
    for (const DegradedCell& cell : engine_.degradedCells()) {
        if (const CellKey block{cell.grouping, cell.cell, cell.span};
            cell.grantedLod == 0 && wantedIn(cells_, block) == cell.askedLod) {
            givenUp_.push_back(block);
        }
    }
    for (const Warning& warning : update.warnings) {
        anyFailedForGood_ = anyFailedForGood_ || warning.code == WarningCode::loadFailed;
        warnedOfDegrading_ = warnedOfDegrading_ || warning.code == WarningCode::degraded;
    }
    // The holes that a tight budget has opened count until they close.
    wasTight_ = model_.tight() || (wasTight_ && !totals_.settled());
    require(totals_.degraded == 0 || wasTight_, "only a tight hard budget degrades");
    require(totals_.degraded == 0 || warnedOfDegrading_, "degrading is reported");
    require(totals_.settled() || totals_.running > 0 || totals_.unconfirmedFrees > 0 || engine_.nextDeadline(),
            "an engine that is not settled waits for the host or for a deadline");

    checkCells();
    checkControls();
    checkLimits(update, steps);
    checkWorkIsDone(steps);
    checkLoads(steps);
    checkAfter(steps);
    if (totals_.degraded == 0 && !redefined_) {
        checkHoles(steps);
    }
    if (!model_.tight() && !redefined_) {
        checkPreloads(steps);
        checkFallbacks(steps);
    }
    checkSwitching(steps);
    preloadsBefore_ = model_.preloads;
    redefined_ = false;
}

void ControlChecker::checkCells() const {
    for (const auto& [block, set] : ledger_.shown()) {
        require(cells_.contains(block) && cells_.at(block).set == set, "a block shows what was attached", block);
    }
    std::int64_t shown = 0;
    for (const auto& [block, cell] : cells_) {
        shown += cell.shownLod != 0 ? 1 : 0;
        require(totals_.switching || model_.isOn(block.grouping), "a grouping that is off has no world cells", block);
        require(!totals_.settled() || !isAwaited(block, cell.wantedLod) || cell.wantedLod == 0,
                "a settled engine waits only for sets that have failed", block);
    }
    require(shown == std::ssize(ledger_.shown()), "only what was attached is shown");
    for (const auto& [id, set] : ledger_.sets()) {
        require(set.state != Ledger::State::pooled || totals_.switching || model_.isOn(set.block.grouping),
                "a grouping that is off has an empty pool", set.block);
    }

    // Without a split, a fallback or a tight budget, the engine has no choice.
    const auto exact = [this](const CellKey& block) {
        return !model_.tight() && model_.isOn(block.grouping) && !groupingOf(block).fallback &&
               demand().spans(block.grouping).size() == 1;
    };
    for (const auto& [block, lod] : wanted_.blocks()) {
        require(!exact(block) || wantedIn(cells_, block) == lod, "the best LOD that has a user is wanted", block);
    }
    for (const auto& [block, cell] : cells_) {
        require(!exact(block) || cell.wantedLod == wanted_.lodOf(block), "nothing else is wanted", block);
        require(cell.wantedLod == 0 || wanted_.lodOf(block) != 0 || demand().spans(block.grouping).size() > 1,
                "a cell without users wants nothing", block);
    }
}

void ControlChecker::checkControls() const {
    const World& world = model_.world();
    for (int region = 0; region < std::ssize(world.regions); ++region) {
        require(engine_.regionState(world.regions[region].name) == model_.regions[region],
                "a region is as the game and the triggers have it");
    }
    for (const auto& [name, value] : model_.switches) {
        require(engine_.switchValue(name) == value, "a switch has its last value");
    }
    for (int grouping = 0; grouping < std::ssize(world.groupings); ++grouping) {
        require(engine_.groupingOn(grouping) == model_.isOn(grouping), "a grouping is on while its `when` holds");
    }
    require(engine_.rangeScale() == demand().rangeScale, "the range scale has its last value");
}

void ControlChecker::checkPlayer(PlayerId handle, int id) const {
    std::vector<int> inside;
    for (const std::string& name : model_.players.at(id).inside) {
        inside.push_back(indexNamed(model_.world().triggers, name));
    }
    std::ranges::sort(inside);
    require(engine_.triggersOf(handle) == inside, "a player is inside a trigger from its box to its margin");

    const std::map<int, Viewpoint>& views = demand().players.at(id).views;
    const double cone = demand().players.at(id).cone;
    std::map<CellKey, int> used;
    for (const PlayerPattern& pattern : engine_.patterns(handle)) {
        const CellKey underfoot{pattern.grouping, pattern.cell};
        require(views.contains(pattern.grouping) && views.at(pattern.grouping).blueprint == pattern.blueprint,
                "a player has its last trigger's blueprint, or else its own", underfoot);
        const double turned = pattern.coneHeading.value_or(cone) - cone;
        require(pattern.coneHeading.has_value() == model_.world().blueprints[pattern.blueprint].view.has_value() &&
                    std::remainder(turned, 360) == 0,
                "a cone turns when the heading is 15 degrees from it", underfoot);
        const PlainContent& content = demand().content(pattern.grouping);
        for (const LodBlock& box : pattern.blocks) {
            forEachCell(box.cells, [&](const EndlessCell& cell) {
                if (content.hasContent(cell)) {
                    used[CellKey{pattern.grouping, cell}.inSpan(content.span(box.lod))] = box.lod;
                }
            });
        }
    }
    require(used == demand().cellsUsedBy(id), "a player uses the blocks of its pattern, scaled and facing its way");
}

void ControlChecker::checkHoles(const Steps& steps) const {
    for (const auto& [event, set] : steps) {
        if (event.kind != EventKind::detach || !model_.isOn(event.grouping)) {
            continue;
        }
        if (model_.tight() && std::ranges::any_of(givenUp_, [&block = set.block](const CellKey& failed) {
                return overlap(failed, block);
            })) {
            continue; // it counts as failed, and not as degraded
        }
        const std::vector<CellKey> successors = ledger_.shownOver(set.block);
        demand().forEachWithContent(set.block, [&](const CellKey& cell) {
            require(!wanted_.isCovered(cell) ||
                        std::ranges::any_of(successors, [&cell](const CellKey& next) { return overlap(next, cell); }),
                    "a covered cell that was shown goes empty only by a hard budget, which counts it", cell);
        });
        require(!successors.empty() || set.old || model_.tight() || !demand().held.contains(set.block) ||
                    !wanted_.overlapping(set.block).empty(),
                "a held set stays", set.block);
    }
}

void ControlChecker::checkLoads(const Steps& steps) const {
    WantedModel::Need last{true, INT32_MAX};
    for (const auto& [event, set] : steps) {
        if (event.kind != EventKind::load) {
            continue;
        }
        const CellKey& block = set.block;
        const WantedModel::Need need{event.urgent, event.priority};
        // Under a tight budget, a load that gives room back may pass those that wait for some.
        require(need <= std::exchange(last, need) || wasTight_, "loads go in order of need", block);
        if (event.priority == preloadPriority) {
            require(model_.preloads.contains({block, event.lod}), "only what is listed is preloaded", block);
            continue;
        }
        require(model_.isOn(block.grouping), "a grouping that is off, or going off, loads nothing", block);
        require(wantedIn(cells_, block) == event.lod, "only the wanted LOD is loaded", block);
        if (!model_.tight() && demand().spans(block.grouping).size() == 1) {
            const bool isWaitedFor = std::ranges::any_of(model_.world().groupings, [&](const Grouping& other) {
                return std::ranges::count(other.after, groupingOf(block).name) > 0;
            });
            require(isWaitedFor ? need >= wanted_.needOf(block) : need == wanted_.needOf(block),
                    "a load has its claims' urgency and priority, with its grouping's", block);
        }
    }
}

void ControlChecker::checkPreloads(const Steps& steps) const {
    for (const auto& [event, set] : steps) {
        const bool released =
            (event.kind == EventKind::pool || event.kind == EventKind::free) && set.state == Ledger::State::loaded;
        require(!released || set.old || set.barred || !model_.preloads.contains({set.block, event.lod}),
                "a set stays in memory while it is preloaded", set.block);
        if (event.kind == EventKind::load && event.priority == preloadPriority && totals_.unconfirmedFrees == 0) {
            require(std::ranges::none_of(cells_,
                                         [](const auto& entry) { return entry.second.progress == Progress::queued; }),
                    "a preload comes after all wanted sets", set.block);
        }
    }
    const std::vector<PreloadedSet> hidden = engine_.preloadedSets();
    require(std::ssize(hidden) == totals_.preloaded, "preloaded sets are counted");
    for (const PreloadedSet& each : hidden) {
        const Ledger::Set& set = ledger_.sets().at(each.set);
        require(set.state == Ledger::State::loaded && model_.preloads.contains({set.block, each.lod}),
                "a preloaded set is loaded, hidden and listed by a preloaded region", set.block);
    }
}

/// Looks at the blocks that are newly wanted where nothing was shown, wanted or in memory.
void ControlChecker::checkFallbacks(const Steps& steps) const {
    std::set<SetId> started;
    for (const auto& [event, set] : steps) {
        if (event.kind == EventKind::reuse) {
            return; // several repeats may have counted on the one pooled set
        }
        if (event.kind == EventKind::load) {
            started.insert(event.set);
        }
    }
    for (const auto& [block, cell] : cells_) {
        if (cellsBefore_.contains(block) || !steady(block.grouping) || !groupingOf(block).fallback ||
            anyFailedForGood_ || cell.progress == Progress::ready) {
            continue;
        }
        const std::vector<LodGroup>& lods = groupingOf(block).lods;
        for (int lod = cell.wantedLod + 1; cell.wantedLod != 0 && lod <= std::ssize(lods); ++lod) {
            const CellKey worse = block.inSpan(demand().content(block.grouping).span(lod));
            const auto isOver = [&worse](const auto& entry) { return overlap(entry.first, worse); };
            const auto isHeld = [&](const auto& entry) {
                return overlap(entry.second.block, worse) && !started.contains(entry.first);
            };
            require(std::ranges::any_of(cellsBefore_, isOver) || std::ranges::any_of(ledger_.sets(), isHeld) ||
                        std::ranges::any_of(model_.preloads, isOver) || std::ranges::any_of(preloadsBefore_, isOver) ||
                        anyOver(steps, EventKind::free, worse),
                    "where nothing is shown, the worst LOD that overlaps nothing is loaded first", block);
        }
    }
}

void ControlChecker::checkSwitching(const Steps& steps) {
    const bool changed = std::exchange(offBefore_, demand().off) != demand().off;
    if (changed) {
        incoming_.clear();
    }
    std::erase_if(incoming_, [this](const auto& set) { return wantedIn(cells_, set.first) != set.second; });
    for (const auto& [block, cell] : cells_) {
        if (changed && groupingsKnown_ && !shownGroupings_.contains(block.grouping) && cell.wantedLod != 0) {
            incoming_.emplace(block, cell.wantedLod);
        }
    }
    if (totals_.switching) {
        for (const auto& [event, set] : steps) {
            const bool wasShown = shownGroupings_.contains(event.grouping);
            require(event.kind != EventKind::attach || !groupingsKnown_ || steady(event.grouping),
                    "a switch attaches nothing before its swap", set.block);
            require(event.kind != EventKind::detach || !wasShown || steady(event.grouping) || set.old || model_.tight(),
                    "a grouping that goes off keeps what it shows until the swap", set.block);
        }
        return;
    }
    for (const auto& [block, lod] : std::exchange(incoming_, {})) {
        require(!isAwaited(block, lod), "a switch shows all that was wanted at its change in one update", block);
    }
    groupingsKnown_ = true;
    shownGroupings_.clear();
    for (int grouping = 0; grouping < std::ssize(model_.world().groupings); ++grouping) {
        if (model_.isOn(grouping)) {
            shownGroupings_.insert(grouping);
        }
    }
}

/// Fallbacks and splits change what is wanted in the course of an update, so there only what was wanted before counts.
ControlChecker::Sets ControlChecker::setsBefore(const CellKey& block) const {
    Sets sets;
    const Bounds bounds = demand().grid(block.grouping).bounds(block.cell, block.span);
    for (const std::string& name : groupingOf(block).after) {
        const int grouping = indexNamed(model_.world().groupings, name);
        const bool plain = !model_.world().groupings[grouping].fallback && demand().spans(grouping).size() == 1;
        for (const auto& [other, cell] : cells_) {
            if (other.grouping == grouping && cell.wantedLod != 0 && shareSpace(bounds, cell.bounds) &&
                (plain || wantedIn(cellsBefore_, other) == cell.wantedLod)) {
                sets.emplace(other, cell.wantedLod);
            }
        }
    }
    return sets;
}

void ControlChecker::checkAfter(const Steps& steps) {
    const auto setsOf = [&](SetId set, const CellKey& block) {
        const auto known = comesAfter_.find(set);
        Sets sets = known != comesAfter_.end() ? known->second : setsBefore(block);
        std::erase_if(sets, [this](const auto& other) { return wantedIn(cells_, other.first) != other.second; });
        return sets;
    };
    for (const Ledger::Step& step : steps) {
        if (step.event.kind == EventKind::reuse) {
            comesAfter_.erase(step.event.set);
        }
    }
    std::set<CellKey> attachedLater;
    for (auto step = steps.rbegin(); step != steps.rend(); ++step) {
        if (step->event.kind == EventKind::attach) {
            for (const auto& [other, lod] : setsOf(step->event.set, step->set.block)) {
                const bool takenBack = model_.tight() && anyOver(steps, EventKind::detach, other);
                require((!isAwaited(other, lod) || takenBack) && !attachedLater.contains(other),
                        "a set is shown before those that overlap it and come `after` its grouping", other);
            }
            attachedLater.insert(step->set.block);
        }
    }
    std::map<SetId, Sets> next;
    for (const auto& [id, set] : ledger_.sets()) {
        if (set.state == Ledger::State::loaded &&
            (wantedIn(cells_, set.block) == set.load.lod || !model_.preloads.contains({set.block, set.load.lod}))) {
            Sets& sets = next[id] = setsOf(id, set.block);
            std::erase_if(sets, [this](const auto& other) { return !isAwaited(other.first, other.second); });
        }
    }
    comesAfter_ = std::move(next);
}

} // namespace farfield::model
