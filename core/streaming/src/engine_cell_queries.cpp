// The methods that read an engine's cells and blocks.
#include "engine_state.h"
#include "farfield/streaming/stand_in.h"

namespace farfield {

using namespace detail;

namespace {

/// The layer of cells that touches one side of a box.
CellBlock besideBox(CellBlock box, Side side) {
    const int dimension = std::array{1, 0, 2}[static_cast<std::size_t>(side) / 2];
    const bool below = static_cast<int>(side) % 2 == 0;
    box.min[dimension] = box.max[dimension] = below ? box.min[dimension] - 1 : box.max[dimension] + 1;
    return box;
}

Neighbors neighborsOfBox(const CellTable& cells, const CellBlock& box) {
    Neighbors result;
    for (const Side side : allSides) {
        std::uint8_t& best = result.lods[static_cast<std::size_t>(side)];
        cells.forEachShown(besideBox(box, side), [&](TileSlot shown) {
            const std::uint8_t lod = cells[shown.tile].shownLod[shown.slot];
            best = best == 0 ? lod : std::min(best, lod);
        });
    }
    return result;
}

/// The block that shows a cell, or else the one that is wanted for it. Its tile is `none` if there is neither.
TileSlot worldCellAt(const CellTable& cells, const EndlessCell& cell) {
    TileSlot wanted;
    const bool inside = !cells.grid().clip({cell, cell}).empty(); // a cut-short block has slots for more
    for (int tier = 0; inside && tier < std::ssize(cells.tiers()); ++tier) {
        if (const TileSlot block = cells.find(tier, cell); block.tile != none) {
            if ((cells[block.tile].shown & bit(block.slot)) != 0) {
                return block;
            }
            wanted = (cells[block.tile].wanted.cells & bit(block.slot)) != 0 ? block : wanted;
        }
    }
    return wanted;
}

/// Makes the WorldCells of one grouping.
class CellReader {
public:
    CellReader(const EngineState& engine, int grouping)
        : engine_(engine), grouping_(grouping), state_((*engine.current)[grouping]) {}

    WorldCell read(TileSlot block) {
        const CellTable& cells = state_.cells;
        const Tile& tile = cells[block.tile];
        const int slot = block.slot;
        const CellBlock box = cells.cellsOf(tile, slot);
        WorldCell result{.grouping = grouping_,
                         .cell = box.min,
                         .gridCell = state_.grid.gridCell(box.min),
                         .bounds = state_.grid.bounds(box),
                         .shownLod = tile.shownLod[slot],
                         .wantedLod = tile.wanted.lod(slot),
                         .progress = engine_.scheduler.progress(tile, slot),
                         .held = cells.hasUsers() && (tile.wanted.held & bit(slot)) != 0,
                         .users = usersOf(block),
                         .span = tile.span};
        if (const Index shown = tile.sets[slot].shown; shown != none) {
            result.set = engine_.sets.id(shown);
            result.chunks = engine_.sets[shown].chunks;
            result.neighbors = cells.hasSpans() ? neighborsOfBox(cells, box) : cells.neighbors(box.min);
            result.bytes = engine_.sets[shown].bytes;
        }
        return result;
    }

private:
    std::vector<std::int64_t> usersOf(TileSlot block) {
        const Tile& tile = state_.cells[block.tile];
        std::vector<std::int64_t> users;
        if (state_.cells.hasSpans() && tile.node.parent != none) {
            const TileSlot above{tile.node.parent, tile.node.part.up(block.slot)};
            std::vector<std::int64_t>& known = usersAbove_[{above.tile, above.slot}];
            if (known.empty()) {
                known = usersOf(above);
            }
            users = known;
        }
        users.resize(state_.definition.lods.size());
        for (const Claim& claim : tile.claims) {
            if (claim.isUser() && (claim.cells & bit(block.slot)) != 0) {
                users[claim.level() - 1] +=
                    claim.kind() == OwnerKind::script
                        ? engine_.scripts.count(grouping_, claim.level(), claim.priority(), tile, block.slot)
                        : 1;
            }
        }
        return users;
    }

    const EngineState& engine_;
    int grouping_;
    const GroupingState& state_;
    /// A coarse block can have the claims of every player, and thousands of blocks inside it.
    std::map<std::pair<Index, int>, std::vector<std::int64_t>> usersAbove_;
};

User userOf(const EngineState& engine, const Claim& claim) {
    User user{UserKind::script, {}, claim.level(), claim.priority()};
    switch (claim.kind()) {
    case OwnerKind::player:
        user.kind = UserKind::player;
        user.name = engine.players.name(claim.owner());
        break;
    case OwnerKind::keepAlive:
        user.kind = UserKind::keepAlive;
        user.name = engine.keepAlives.name(claim.owner());
        break;
    case OwnerKind::region:
        user.kind = UserKind::region;
        user.name = engine.current->world.regions[claim.owner()].name;
        break;
    case OwnerKind::script:
        break;
    }
    return user;
}

} // namespace

Neighbors Engine::neighbors(int grouping, const EndlessCell& cell) const {
    if (!state_->current->hasGrouping(grouping)) {
        return {};
    }
    const CellTable& cells = (*state_->current)[grouping].cells;
    if (!cells.hasSpans()) [[likely]] {
        return cells.neighbors(cell);
    }
    CellBlock box{cell, cell};
    cells.forEachShown({cell, cell}, [&](TileSlot shown) { box = cells.cellsOf(cells[shown.tile], shown.slot); });
    return neighborsOfBox(cells, box);
}

std::vector<LodBlock> Engine::shownAlong(int grouping, const EndlessCell& cell, int span, Side side) const {
    std::vector<LodBlock> result;
    const WorldState& state = *state_->current;
    if (!state.hasGrouping(grouping) || !state[grouping].cells.tierOfSpan(span) ||
        state[grouping].grid.clip({cell, cell}).empty()) {
        return result;
    }
    const CellTable& cells = state[grouping].cells;
    cells.forEachShown(besideBox(cells.grid().blockAt(cell, span), side), [&](TileSlot shown) {
        const Tile& tile = cells[shown.tile];
        result.push_back({cells.cellsOf(tile, shown.slot), tile.shownLod[shown.slot]});
    });
    std::ranges::sort(result, {}, [](const LodBlock& block) { return block.cells.min; });
    return result;
}

std::optional<WorldCell> Engine::cell(int grouping, const EndlessCell& cell) const {
    const WorldState& state = *state_->current;
    const TileSlot found = state.hasGrouping(grouping) ? worldCellAt(state[grouping].cells, cell) : TileSlot{};
    return found.tile != none ? std::optional(CellReader(*state_, grouping).read(found)) : std::nullopt;
}

std::optional<WorldCell> Engine::block(int grouping, const EndlessCell& cell, int span) const {
    if (!state_->current->hasGrouping(grouping)) {
        return std::nullopt;
    }
    const CellTable& cells = (*state_->current)[grouping].cells;
    const std::optional<int> tier = cells.tierOfSpan(span);
    const TileSlot found = tier && !cells.grid().clip({cell, cell}).empty() ? cells.find(*tier, cell) : TileSlot{};
    if (found.tile == none || (cells[found.tile].worldCells() & bit(found.slot)) == 0) {
        return std::nullopt;
    }
    return CellReader(*state_, grouping).read(found);
}

std::vector<WorldCell> Engine::cells() const {
    struct Entry {
        EndlessCell cell;
        int span = 1;
        TileSlot block;
    };
    std::vector<WorldCell> result;
    std::vector<Entry> entries;
    for (int grouping = 0; state_->current->hasGrouping(grouping); ++grouping) {
        const CellTable& table = (*state_->current)[grouping].cells;
        entries.clear();
        table.forEachIndex([&](Index index) {
            const Tile& tile = table[index];
            forEachSlot(tile.worldCells(),
                        [&](int slot) { entries.push_back({tile.lowestCell(slot), tile.span, {index, slot}}); });
        });
        std::ranges::sort(entries, [](const Entry& a, const Entry& b) {
            return std::tie(a.cell, a.span) < std::tie(b.cell, b.span);
        });
        CellReader reader(*state_, grouping);
        for (const Entry& entry : entries) {
            result.push_back(reader.read(entry.block));
        }
    }
    return result;
}

bool couldStandIn(Engine& engine, SetId load) {
    const EngineState& state = EngineState::of(engine);
    const ChunkSet* set = state.sets.find(load);
    if (set == nullptr || set->tile == none) {
        return false;
    }
    const CellTable& cells = (*state.current)[set->grouping].cells;
    bool isFree = cells[set->tile].takesStandIn(set->slot);
    if (isFree && cells.hasSpans()) {
        cells.forEachShown(cells.cellsOf(cells[set->tile], set->slot), [&isFree](TileSlot) { isFree = false; });
    }
    return isFree;
}

std::vector<User> Engine::users(int grouping, const EndlessCell& cell) const {
    std::vector<User> result;
    const WorldState& state = *state_->current;
    if (!state.hasGrouping(grouping) || state[grouping].grid.clip({cell, cell}).empty()) {
        return result;
    }
    const CellTable& cells = state[grouping].cells;
    for (int tier = 0; tier < std::ssize(cells.tiers()); ++tier) {
        const auto [index, slot] = cells.find(tier, cell);
        if (index == none) {
            continue;
        }
        for (const Claim& claim : cells[index].claims) {
            if (claim.isUser() && (claim.cells & cells[index].content & bit(slot)) != 0) {
                User& user = result.emplace_back(userOf(*state_, claim));
                if (user.kind == UserKind::script) {
                    user.count = state_->scripts.count(grouping, user.lod, user.priority, cells[index], slot);
                }
                user.priority = sumOfPriorities(user.priority, state[grouping].definition.priority);
            }
        }
    }
    std::sort(result.begin(), result.end(), [](const User& a, const User& b) {
        return std::tie(a.lod, a.kind, a.name, a.priority) < std::tie(b.lod, b.kind, b.name, b.priority);
    });
    return result;
}

} // namespace farfield
