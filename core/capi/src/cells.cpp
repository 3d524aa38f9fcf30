// Queries about cells, and the blocks that show them.
#include "constants.h"
#include "farfield/world/block_grid.h"
#include "host_memory.h"
#include "session.h"

#include <numeric>

using namespace farfield;
using namespace farfield::capi;

namespace {

/// During a split or a merge, the block that shows a cell is not the one that is wanted for it. This gives the first,
/// with what is wanted from the second, and the users of the smaller one, which take in those of the larger.
WorldCell stateOf(const Engine& engine, int grouping, const EndlessCell& cell) {
    WorldCell state = engine.cell(grouping, cell).value_or(WorldCell{.cell = cell});
    const int largest = engine.world().groupings[grouping].largestSpan();
    for (int span = 1; span <= largest && state.shownLod != 0 && state.wantedLod == 0; span *= 2) {
        if (std::optional<WorldCell> wanted = engine.block(grouping, cell, span); wanted && wanted->wantedLod != 0) {
            state.wantedLod = wanted->wantedLod;
            state.progress = wanted->progress;
            if (span < state.span) {
                state.users = std::move(wanted->users);
            }
        }
    }
    return state;
}

Side sideFromC(std::int32_t constant) {
    const auto* const side = std::ranges::find(allSides, constant, [](Side each) { return toC(each); });
    require(side != allSides.end(), FARFIELD_INVALID_ARGUMENT, "the side is ", constant,
            " but must be one of FARFIELD_SIDE_...");
    return *side;
}

bool hasSpan(const Grouping& grouping, int span) {
    for (int lod = 1; lod <= std::ssize(grouping.lods); ++lod) {
        if (grouping.span(lod) == span) {
            return true;
        }
    }
    return false;
}

/// The members that all lists have.
template <class Item>
farfield_listed_cell listed(const Item& item, int lod, int wantedLod) {
    return {.grouping = item.grouping,
            .cell = toC(item.cell),
            .min = toC(item.bounds.min),
            .max = toC(item.bounds.max),
            .span = item.span,
            .lod = lod,
            .wanted_lod = wantedLod};
}

std::vector<farfield_listed_cell> listOf(const Session& session, std::int32_t list) {
    std::vector<farfield_listed_cell> cells;
    const auto addWithSet = [&](const auto& item, int lod, int wantedLod) -> farfield_listed_cell& {
        farfield_listed_cell& cell = cells.emplace_back(listed(item, lod, wantedLod));
        cell.set = {session.idOf(item.set)};
        cell.user_data = session.userDataOf(cell.set);
        cell.bytes = item.bytes;
        return cell;
    };
    if (list == FARFIELD_LIST_WORLD_CELLS) {
        for (const WorldCell& cell : session.engine.cells()) {
            addWithSet(cell, cell.shownLod, cell.wantedLod).progress = toC(cell.progress);
        }
    } else if (list == FARFIELD_LIST_PRELOADED) {
        for (const PreloadedSet& set : session.engine.preloadedSets()) {
            addWithSet(set, set.lod, 0);
        }
    } else {
        require(list == FARFIELD_LIST_DEGRADED, FARFIELD_INVALID_ARGUMENT, "the list is ", list,
                " but must be one of FARFIELD_LIST_...");
        for (const DegradedCell& cell : session.engine.degradedCells()) {
            cells.push_back(listed(cell, cell.grantedLod, cell.askedLod));
        }
    }
    return cells;
}

} // namespace

farfield_status farfield_get_span(farfield_world world, int32_t grouping, int32_t lod, int32_t* span) {
    return withSession(world, [&](const Session& session) {
        session.lod(grouping, lod);
        *notNull(span, "span") = session.grouping(grouping).span(lod);
    });
}

farfield_status farfield_cell_at(farfield_world world, int32_t grouping, farfield_vec3 position, farfield_cell* cell) {
    return withSession(world, [&](const Session& session) {
        session.grouping(grouping);
        *notNull(cell, "cell") = toC(session.engine.grid(grouping).cellAt(positionFromC(position)));
    });
}

farfield_status farfield_get_cell(farfield_world world, int32_t grouping, farfield_cell cell,
                                  farfield_cell_info* info) {
    return withSession(world, [&](Session& session) {
        session.grouping(grouping);
        const EndlessCell index = fromC(cell);
        const Grid& grid = session.engine.grid(grouping);
        const WorldCell state = stateOf(session.engine, grouping, index);
        const Bounds block = blockBounds(grid, state.cell, state.span);
        const farfield_set set{session.idOf(state.set)};
        const Neighbors neighbors = session.engine.neighbors(grouping, index);
        writeStruct(info, "info",
                    {.has_content = grid.hasContent(index) ? 1 : 0,
                     .grid_cell = toC(grid.gridCell(index)),
                     .min = toC(grid.bounds(index).min),
                     .max = toC(grid.bounds(index).max),
                     .shown_lod = state.shownLod,
                     .wanted_lod = state.wantedLod,
                     .progress = toC(state.progress),
                     .held = state.held ? 1 : 0,
                     .users = std::accumulate(state.users.begin(), state.users.end(), std::int64_t{0}),
                     .set = set,
                     .user_data = session.userDataOf(set),
                     .neighbors = {neighbors[Side::west], neighbors[Side::east], neighbors[Side::south],
                                   neighbors[Side::north], neighbors[Side::bottom], neighbors[Side::top]},
                     .span = state.span,
                     .block = toC(state.cell),
                     .block_min = toC(block.min),
                     .block_max = toC(block.max)});
        session.noteSpanGiven(state.span, info->size > offsetof(farfield_cell_info, span));
    });
}

farfield_status farfield_list_cells(farfield_world world, int32_t list, farfield_listed_cell* cells, size_t capacity,
                                    size_t* count) {
    return withSession(
        world, [&](const Session& session) { writeStructs(listOf(session, list), cells, "cells", capacity, count); });
}

farfield_status farfield_get_shown_along(farfield_world world, int32_t grouping, farfield_cell cell, int32_t span,
                                         int32_t side, farfield_block* blocks, size_t capacity, size_t* count) {
    return withSession(world, [&](const Session& session) {
        const Grouping& definition = session.grouping(grouping);
        require(hasSpan(definition, span), FARFIELD_NOT_FOUND, "no LOD of ", text::quote(definition.name), " has span ",
                span);
        const std::vector<LodBlock> shown = session.engine.shownAlong(grouping, fromC(cell), span, sideFromC(side));
        requireCapacity(shown.size(), capacity, count);
        if (!shown.empty()) {
            std::ranges::transform(shown, notNull(blocks, "blocks"), [&definition](const LodBlock& block) {
                return farfield_block{toC(block.cells.min), toC(block.cells.max), block.lod,
                                      definition.span(block.lod)};
            });
        }
    });
}
