#include "streaming/model/query_checker.h"

namespace farfield::model {

QueryChecker::QueryChecker(const Engine& engine, const DemandModel& model, const SwapChecker& shown)
    : engine_(engine), model_(model), shown_(shown), wanted_(shown.wanted()) {
    for (WorldCell& cell : engine.cells()) {
        const CellKey block{cell.grouping, cell.cell, cell.span};
        require(cells_.empty() || cells_.rbegin()->first < block, "world cells are sorted, and listed once", block);
        if (cell.progress == Progress::failed) {
            stalled_.insert(block);
            if (const WantedModel::Lods* split = wanted_.splitWith(block)) {
                for (const auto& [other, lod] : *split) {
                    stalled_.insert(other);
                }
            }
        }
        cells_.emplace_hint(cells_.end(), block, std::move(cell));
    }
}

void QueryChecker::checkCells(std::int64_t turn) const {
    const Statistics totals = engine_.statistics();
    for (const auto& [block, lod] : wanted_.blocks()) {
        require(cells_.contains(block), "a wanted block is a world cell", block);
    }
    for (const auto& [block, shown] : shown_.blocks()) {
        require(cells_.contains(block), "a shown block is a world cell", block);
    }
    for (const auto& [block, cell] : cells_) {
        checkCell(block, cell);
        require(!totals.settled() || cell.progress == Progress::none || isStalled(block),
                "a settled engine waits only for sets that have failed", block);
        if (++turn % (block.span == 1 ? 16 : 3) == 0) {
            checkSides(block, cell);
            checkLookUps(block);
        }
    }
    require(totals.worldCells == std::ssize(cells_), "world cells are counted");
}

void QueryChecker::checkCell(const CellKey& block, const WorldCell& cell) const {
    const auto found = shown_.blocks().find(block);
    const SwapChecker::Shown shown = found == shown_.blocks().end() ? SwapChecker::Shown{} : found->second;
    const PlainGrid& grid = model_.grid(block.grouping);
    require(cell.wantedLod == wanted_.lodOf(block), "the worst LOD that no better user splits is wanted", block);
    require(cell.shownLod == shown.lod && cell.set == shown.set, "a block shows what was attached", block);
    require(cell.wantedLod != 0 || cell.shownLod != 0, "there are no other world cells", block);
    require(cell.gridCell == grid.gridCell(block.cell) && cell.bounds == grid.bounds(block.cell, block.span),
            "a world cell has its block's grid cell and bounds", block);
    require(cell.users == usersOf(block), "users are counted for each LOD", block);
    require(cell.held == model_.held.contains(block), "a keep box holds the blocks whose content it touches", block);
    require((cell.progress != Progress::none) == (cell.wantedLod != 0 && (cell.wantedLod != shown.lod || shown.stale)),
            "a block is served just while it lacks its set", block);
    require(cell.neighbors == (shown.lod == 0 ? Neighbors{} : neighborsOf(block)),
            "a neighbour is the best LOD shown along a side", block);
}

std::vector<std::int64_t> QueryChecker::usersOf(const CellKey& block) const {
    std::vector<std::int64_t> users(model_.world.groupings[block.grouping].lods.size());
    for (const int span : model_.spans(block.grouping)) {
        if (const auto found = model_.demand.find(block.inSpan(span));
            span >= block.span && found != model_.demand.end()) {
            for (const auto& [lod, count] : found->second.users) {
                users[lod - 1] += count;
            }
        }
    }
    return users;
}

std::set<CellKey> QueryChecker::shownAlong(const CellKey& block, Side side) const {
    const CellBlock cells = model_.cellsOf(block);
    std::set<CellKey> found;
    forEachCell(cells, [&](const EndlessCell& cell) {
        if (const EndlessCell next = beside(cell, side); !cells.contains(next)) {
            if (const CellKey* other = shown_.blockAt({block.grouping, next})) {
                found.insert(*other);
            }
        }
    });
    return found;
}

Neighbors QueryChecker::neighborsOf(const CellKey& block) const {
    Neighbors neighbors;
    for (const Side side : allSides) {
        std::uint8_t& best = neighbors.lods[static_cast<std::size_t>(side)];
        for (const CellKey& other : shownAlong(block, side)) {
            const auto lod = static_cast<std::uint8_t>(shown_.blocks().at(other).lod);
            best = best == 0 ? lod : std::min(best, lod);
        }
    }
    return neighbors;
}

void QueryChecker::checkSides(const CellKey& block, const WorldCell& cell) const {
    const EndlessCell last = model_.cellsOf(block).max;
    for (const Side side : allSides) {
        const std::vector<LodBlock> listed = engine_.shownAlong(block.grouping, last, block.span, side);
        require(std::ranges::equal(listed, shownAlong(block, side),
                                   [this](const LodBlock& entry, const CellKey& other) {
                                       return entry.cells == model_.cellsOf(other) &&
                                              entry.lod == shown_.blocks().at(other).lod;
                                   }),
                "the blocks shown along a side are listed in order", block);
    }
    const CellKey* showing = shown_.blockAt({block.grouping, last});
    require(engine_.neighbors(cell.grouping, last) ==
                neighborsOf(showing != nullptr ? *showing : CellKey{block.grouping, last}),
            "a cell's neighbours are those of the block that shows it", block);
}

void QueryChecker::checkLookUps(const CellKey& block) const {
    const CellKey last{block.grouping, model_.cellsOf(block).max};
    const auto keyOf = [](const std::optional<WorldCell>& cell) {
        return cell ? CellKey{cell->grouping, cell->cell, cell->span} : CellKey{-1};
    };
    for (const int span : model_.spans(block.grouping)) {
        require(keyOf(engine_.block(last.grouping, last.cell, span)) ==
                    (cells_.contains(last.inSpan(span)) ? last.inSpan(span) : CellKey{-1}),
                "any of its cells finds a block", block);
    }
    const CellKey* showing = shown_.blockAt(last);
    require(keyOf(engine_.cell(last.grouping, last.cell)) ==
                (showing != nullptr ? *showing : wanted_.overlapping(last).at(0)),
            "a cell is found as the block that shows it, or else the one that is wanted", block);

    std::vector<std::int64_t> users(model_.world.groupings[block.grouping].lods.size());
    for (const User& user : engine_.users(last.grouping, last.cell)) {
        users.at(user.lod - 1) += user.count;
    }
    require(users == usersOf(last), "the users of a cell and of its blocks are listed", block);
}

bool QueryChecker::hasFailed(const CellKey& cell) const {
    return !stalled_.empty() && !model_.overlapping(stalled_, cell).empty();
}

bool QueryChecker::isReady(const CellKey& block, int lod) const {
    bool ready = true;
    model_.forEachWithContent(block, [&](const CellKey& cell) {
        ready = ready && ((shown_.lodAt(cell) != 0 && shown_.lodAt(cell) <= lod) || hasFailed(cell));
    });
    return ready;
}

void QueryChecker::checkPattern(const PlayerPattern& pattern, const Viewpoint& view) const {
    const PlainContent& content = model_.content(pattern.grouping);
    std::map<CellKey, int> listed;
    for (const LodBlock& box : pattern.blocks) {
        forEachCell(box.cells, [&](const EndlessCell& cell) {
            if (content.grid().includes(cell)) {
                listed[CellKey{0, cell}.inSpan(content.span(box.lod))] = box.lod;
            }
        });
    }
    const auto withContent = [&content](std::map<CellKey, int> lods) {
        std::erase_if(lods, [&](const auto& entry) { return !content.hasContent(entry.first.cell, entry.first.span); });
        return lods;
    };
    require(pattern.cell == view.cell && withContent(listed) == withContent(view.lods),
            "a player's pattern lists the blocks that it uses", {pattern.grouping, pattern.cell});
}

void QueryChecker::checkPlayer(PlayerId id, const ModelPlayer& player) const {
    const std::vector<PlayerPattern> patterns = engine_.patterns(id);
    require(patterns.size() == player.views.size(), "a player has a pattern in each grouping that it streams");
    for (const PlayerPattern& pattern : patterns) {
        checkPattern(pattern, player.views.at(pattern.grouping));
    }
    Ground expected;
    bool ready = true;
    for (const auto& [grouping, view] : player.views) {
        const CellKey underfoot{grouping, view.cell};
        for (const auto& [block, lod] : view.lods) {
            ready = ready && isReady({grouping, block.cell, block.span}, lod);
            if (underfoot.inSpan(block.span).cell == block.cell && model_.content(grouping).hasContent(view.cell)) {
                expected.blank = expected.blank || shown_.lodAt(underfoot) == 0;
                expected.coarse = expected.coarse || shown_.lodAt(underfoot) > lod;
                expected.failed = expected.failed || hasFailed(underfoot);
            }
        }
    }
    const Ground ground = engine_.ground(id);
    require(ground.blank == expected.blank, "the ground is blank while a used cell underfoot shows nothing");
    require(ground.coarse == expected.coarse,
            "the ground is coarse while it is shown by a worse LOD than is asked for");
    require(ground.failed == expected.failed, "the ground has failed if its set, or another of its split, has");
    require(engine_.surroundingsReady(id) == ready, "a player is ready when its cells show its LODs or have failed");
}

void QueryChecker::checkRegions() const {
    for (int region = 0; region < std::ssize(model_.world.regions); ++region) {
        const bool ready = model_.loadedRegions.contains(region) &&
                           std::ranges::all_of(model_.cellsOfRegion(region), [this](const auto& claim) {
                               return isReady(claim.first, claim.second);
                           });
        require(engine_.regionReady(model_.world.regions[region].name) == ready,
                "a region is ready when its cells show its LODs or have failed");
    }
}

} // namespace farfield::model
