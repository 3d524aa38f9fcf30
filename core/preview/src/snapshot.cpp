#include "farfield/preview/snapshot.h"

#include "farfield/world/block_grid.h"
#include "farfield/world/limits.h"
#include "farfield/world/name_index.h"

namespace farfield {

bool BlockAddress::contains(const CellAddress& cell) const {
    return cell.grouping == address.grouping && lowestCell(cell.cell, span) == address.cell;
}

int BlockAddress::bestLod(const Grouping& grouping) const {
    int lod = 1;
    while (lod < std::ssize(grouping.lods) && grouping.span(lod) < span) {
        ++lod;
    }
    return lod;
}

const CellView* CellStates::find(const CellAddress& address) const {
    const CellView* wanted = nullptr;
    for (int span = 1; span <= largestSpan; span *= 2) {
        const CellView* block = find(address, span);
        if (block != nullptr && block->shownLod != 0) {
            return block;
        }
        wanted = block != nullptr ? block : wanted;
    }
    return wanted;
}

const CellView* CellStates::find(const CellAddress& address, int span) const {
    const auto keyOf = [](const CellView& cell) { return std::pair<CellAddress, int>(cell.address, cell.span); };
    const std::pair key(CellAddress{address.grouping, lowestCell(address.cell, span)}, span);
    const auto found = std::ranges::lower_bound(cells, key, {}, keyOf);
    return found != cells.end() && keyOf(*found) == key ? &*found : nullptr;
}

BlockAddress CellStates::blockAt(const CellAddress& address, int span) const {
    if (span != 0) {
        return {{address.grouping, lowestCell(address.cell, span)}, span};
    }
    const CellView* view = find(address);
    return view != nullptr ? view->block() : BlockAddress{address};
}

std::vector<const CellView*> CellStates::overlapping(int grouping, const CellBlock& box) const {
    std::vector<const CellView*> result;
    const CellAddress first{grouping, {lowestCell(box.min, largestSpan).row, INT64_MIN}};
    for (auto view = std::ranges::lower_bound(cells, first, {}, &CellView::address);
         view != cells.end() && view->address.grouping == grouping && view->address.cell.row <= box.max.row; ++view) {
        const CellBlock lowest{view->address.cell, view->address.cell};
        const std::int64_t more = view->span - 1;
        if (!box.empty() && box.overlaps({lowest.min, lowest.movedBy({more, more, more}).max})) {
            result.push_back(&*view);
        }
    }
    return result;
}

const DegradedView* CellStates::findDegraded(const CellAddress& address) const {
    for (int span = 1; span <= limits::span && !degraded.empty(); span *= 2) {
        const BlockAddress block = blockAt(address, span);
        if (const auto found = std::ranges::lower_bound(degraded, block, {}, &DegradedView::block);
            found != degraded.end() && found->block() == block) {
            return &*found;
        }
    }
    return nullptr;
}

void CellStates::markSwaps() {
    for (CellView& inner : cells) {
        const bool isShown = inner.shownLod != 0;
        for (int span = 2 * inner.span; span <= largestSpan && inner.shownLod != inner.wantedLod; span *= 2) {
            if (const CellView* outer = find(inner.address, span);
                outer != nullptr && (outer->shownLod != 0) != isShown) {
                inner.swap = cells[outer - cells.data()].swap = isShown ? SwapKind::merge : SwapKind::split;
                break;
            }
        }
    }
}

const AssetView* AssetStates::find(int asset) const {
    const auto found = std::ranges::lower_bound(resident, asset, {}, &AssetView::asset);
    return found != resident.end() && found->asset == asset ? &*found : nullptr;
}

const Actor* PreviewSnapshot::findActor(std::string_view name) const {
    const std::optional<int> index = indexOf(actors, name);
    return index ? &actors[*index] : nullptr;
}

bool PreviewSnapshot::regionLoaded(std::string_view name) const {
    return regionState(name) == RegionState::loaded;
}

RegionState PreviewSnapshot::regionState(std::string_view name) const {
    const auto isIt = [&](int region) { return scene->world->regions[region].name == name; };
    return std::ranges::any_of(loadedRegions, isIt)      ? RegionState::loaded
           : std::ranges::any_of(preloadedRegions, isIt) ? RegionState::preloaded
                                                         : RegionState::unloaded;
}

} // namespace farfield
