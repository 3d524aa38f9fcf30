// What an engine holds once it has settled.
#include "streaming/model/control_checker.h"

namespace farfield::model {

void ControlChecker::checkAtRest(bool sizesAreAsDeclared) const {
    const World& world = model_.world();
    for (const auto& [block, id] : ledger_.shown()) {
        const Ledger::Set& set = ledger_.sets().at(id);
        require(set.spec.bytes == demand().content(block.grouping).spec(set.load.lod, set.load.gridCell).bytes,
                "what is shown is current", block);
        require(demand().held.contains(block) || !wanted_.overlapping(block).empty(),
                "only what has users, or is held, is shown", block);
    }
    for (const auto& [block, cell] : cells_) {
        require(cell.progress == Progress::none, "there is room for all that was granted", block);
    }
    require(ledger_.count(Ledger::State::loaded) == totals_.preloaded, "only preloaded sets are hidden and not pooled");
    for (int region = 0; region < std::ssize(world.regions); ++region) {
        const std::string& name = world.regions[region].name;
        const LoadProgress progress = engine_.regionProgress(name);
        require(engine_.regionReady(name) == (model_.regions[region] == RegionState::loaded),
                "a loaded region is ready at rest, whatever it was granted");
        require((progress.done == progress.total) == (model_.regions[region] != RegionState::unloaded),
                "a region's progress is complete at rest");
    }
    if (!model_.tight() || (sizesAreAsDeclared && bytesOfSoftResult() <= world.budget.memory)) {
        checkSoftResult();
    } else {
        checkDegradedResult();
    }
}

bool ControlChecker::showsAtLeast(const CellKey& block, int lod) const {
    const std::vector<CellKey> shown = ledger_.shownOver(block);
    bool shows = true;
    demand().forEachWithContent(block, [&](const CellKey& cell) {
        shows = shows && std::ranges::any_of(shown, [&](const CellKey& other) {
                    return overlap(other, cell) && cells_.at(other).shownLod <= lod;
                });
    });
    return shows;
}

void ControlChecker::checkSoftResult() const {
    for (const auto& [block, lod] : wanted_.blocks()) {
        require(cells_.contains(block) && cells_.at(block).shownLod == lod, "what is wanted is shown", block);
    }
    Sets hidden;
    for (const PreloadedSet& set : engine_.preloadedSets()) {
        hidden.emplace(CellKey{set.grouping, set.cell, set.span}, set.lod);
    }
    for (const auto& [block, lod] : model_.preloads) {
        const bool shown = cells_.contains(block) && cells_.at(block).shownLod == lod;
        require(hidden.contains({block, lod}) != shown, "a preloaded set is in memory once, shown or hidden", block);
    }
    require(totals_.degraded == 0 && engine_.degradedCells().empty(), "nothing is degraded if all that is wanted fits");
}

void ControlChecker::checkDegradedResult() const {
    require(ledger_.bytes() <= model_.world().budget.memory.value_or(0), "what is shown fits a hard budget");
    const std::vector<DegradedCell> degraded = engine_.degradedCells();
    const std::int64_t refusedPreloads = totals_.degraded - std::ssize(degraded);
    require(refusedPreloads >= 0 && refusedPreloads <= std::ssize(model_.preloads) - totals_.preloaded,
            "degraded cells and refused preloads are counted");
    require(degraded.empty() || totals_.preloaded == 0, "preloaded sets give way before claims");

    std::map<CellKey, int> granted;
    for (const DegradedCell& cell : degraded) {
        const CellKey block{cell.grouping, cell.cell, cell.span};
        granted[block] = cell.grantedLod;
        require(cell.grantedLod == 0 || cell.grantedLod > cell.askedLod, "a degraded cell is granted less", block);
        require(demand().spans(block.grouping).size() > 1 || cell.askedLod == wanted_.lodOf(block),
                "a degraded cell names the LOD that its users ask for", block);
    }
    for (const auto& [block, lod] : wanted_.blocks()) {
        const int shown = cells_.contains(block) ? cells_.at(block).shownLod : 0;
        if (demand().spans(block.grouping).size() == 1) {
            const int expected = granted.contains(block) ? granted.at(block) : lod;
            require(shown == expected || (expected == 0 && demand().held.contains(block)),
                    "a cell shows what it was granted, or is held", block);
        } else {
            require(showsAtLeast(block, lod) || std::ranges::any_of(granted,
                                                                    [&wanted = block](const auto& entry) {
                                                                        return entry.first.grouping == wanted.grouping;
                                                                    }),
                    "a grouping in which nothing is degraded shows all that is wanted", block);
        }
    }
}

Bytes ControlChecker::bytesOfSoftResult() const {
    Sets sets = model_.preloads;
    sets.insert(wanted_.blocks().begin(), wanted_.blocks().end());
    Bytes bytes = 0;
    std::set<std::string> assets;
    for (const auto& [block, lod] : sets) {
        const PlainContent& content = demand().content(block.grouping);
        const GridCell cell = content.grid().gridCell(block.cell);
        bytes += content.spec(lod, cell).bytes;
        assets.merge(content.sharedAssetsOf(lod, cell));
    }
    for (const std::string& name : assets) {
        bytes += assetNamed(model_.world(), name)->bytes;
    }
    return bytes;
}

} // namespace farfield::model
