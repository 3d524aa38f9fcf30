#include "trial_layout.h"

#include "demand.h"

namespace farfield::detail {

void TrialLayout::reset() {
    sum_.clear();
    parts_.clear();
    counts_.clear();
    partOf_.resize(state_.groupings.size());
    for (int grouping = 0; state_.hasGrouping(grouping); ++grouping) {
        const CellTable& cells = state_[grouping].cells;
        order_.clear();
        cells.forEachIndex([this](Index tile) { order_.push_back(tile); });
        partOf_[grouping].assign(order_.empty() ? 0 : order_.back() + 1, none);
        std::ranges::sort(order_, {}, [&cells](Index tile) { return std::pair(-cells[tile].tier, cells[tile].key); });
        for (const Index tile : order_) {
            Part& part = parts_[add(grouping, tile)];
            part.asked = part.granted =
                cells.hasUsers() ? Demand(cells[tile].claims).best(cells[tile].content) : Wanted{};
        }
    }
    partCount_ = parts_.size();
    for (std::size_t index = partCount_; index > 0; --index) {
        parts_[index - 1].finer = finerIn(parts_[index - 1]);
    }
    for (Index index = 0; index < partCount_; ++index) {
        resolve(index);
    }
}

Index TrialLayout::add(int grouping, Index tile) {
    const CellTable& cells = state_[grouping].cells;
    std::vector<Index>& parts = partOf_[grouping];
    parts.resize(std::max<std::size_t>(parts.size(), tile + 1), none);
    parts[tile] = static_cast<Index>(parts_.size());
    const Index parent = cells.hasSpans() ? cells[tile].node.parent : none;
    parts_.push_back(
        {.grouping = grouping, .index = tile, .tile = &cells[tile], .parent = parent != none ? parts[parent] : none});
    return parts[tile];
}

std::uint32_t& TrialLayout::countOf(Place place, int lod) {
    Part& part = parts_[place.part];
    const Tier& tier = state_[part.grouping].cells.tiers()[part.tile->tier];
    if (part.counts == none) {
        part.counts = static_cast<Index>(counts_.size());
        counts_.resize(counts_.size() + std::size_t{tileCells} * (tier.lastLod - tier.firstLod + 1));
    }
    return counts_[part.counts + (lod - tier.firstLod) * tileCells + place.slot];
}

TrialLayout::Place TrialLayout::placeAt(Place place, int lod) const {
    const std::vector<Tier>& tiers = state_[parts_[place.part].grouping].cells.tiers();
    while (lod > tiers[parts_[place.part].tile->tier].lastLod) {
        place = {parts_[place.part].parent, parts_[place.part].tile->node.part.up(place.slot)};
    }
    return place;
}

void TrialLayout::move(Place place, int from, int to) {
    if (const Place gains = placeAt(place, to); to != 0 && countOf(gains, to)++ == 0) {
        regrant(gains);
    }
    if (const Place loses = placeAt(place, from); from != 0 && --countOf(loses, from) == 0) {
        regrant(loses);
    }
}

void TrialLayout::regrant(Place place) {
    Part& part = parts_[place.part];
    const Tier& tier = state_[part.grouping].cells.tiers()[part.tile->tier];
    int best = 0;
    for (int lod = tier.lastLod; lod >= tier.firstLod; --lod) {
        best = countOf(place, lod) > 0 ? lod : best;
    }
    if (best != part.granted.lod(place.slot)) {
        part.granted.set(bit(place.slot), best);
        refresh(place.part);
    }
}

/// Goes up the tree for as long as a parent's blocks gain or lose finer users, and then down again.
void TrialLayout::refresh(Index index) {
    if (const Index parent = parts_[index].parent; parent != none) {
        if (const Mask finer = finerIn(parts_[parent]); std::exchange(parts_[parent].finer, finer) != finer) {
            refresh(parent);
        }
    }
    resolve(index);
}

Mask TrialLayout::finerIn(const Part& part) const {
    const std::vector<Index>& parts = partOf_[part.grouping];
    Mask finer = 0;
    for (const TreeNode::Child& child : part.tile->node.children) {
        if (child.tile < parts.size() && parts[child.tile] != none) {
            const Part& below = parts_[parts[child.tile]];
            finer |= below.tile->node.part.up(below.granted.cells | below.finer);
        }
    }
    return finer;
}

void TrialLayout::resolve(Index index) {
    Part& part = parts_[index];
    const Tile& tile = *part.tile;
    const int grouping = part.grouping;
    CellTable& cells = state_[grouping].cells;
    const Mask open = part.parent != none ? tile.node.part.down(parts_[part.parent].split) : ~Mask{0};
    const Mask filledAbove = part.parent != none ? tile.node.part.down(parts_[part.parent].filled) : 0;
    const Resolved resolved =
        resolveBlocks(part.granted, open, part.finer, filledAbove & tile.content, cells.tiers()[tile.tier].lastLod);
    setSets(part, resolved.wanted);

    const Mask filled = resolved.split & resolved.covered;
    if ((filled & ~part.filled) != 0) {
        cells.acquireChildren(part.index, filled & ~part.filled);
    }
    const Mask changed =
        (std::exchange(part.split, resolved.split) ^ resolved.split) | (std::exchange(part.filled, filled) ^ filled);
    for (const TreeNode::Child& child : tile.node.children) { // `part` may move from here on
        if ((child.blocks & changed) != 0) {
            const bool known = child.tile < partOf_[grouping].size() && partOf_[grouping][child.tile] != none;
            resolve(known ? partOf_[grouping][child.tile] : add(grouping, child.tile));
        }
    }
}

void TrialLayout::setSets(Part& part, const Wanted& sets) {
    const Mask changed = sets.cellsWithAnotherLod(part.sets);
    const auto addAll = [&](const Wanted& wanted, std::int64_t sign) {
        for (Mask left = changed & wanted.cells; left != 0;) {
            const int slot = std::countr_zero(left);
            const int lod = wanted.lod(slot);
            const Mask alike = sizes_.isUniform(part.grouping, lod) ? left & wanted.cellsAt(lod) : bit(slot);
            sum_.add(sizes_.of(part.grouping, lod, *part.tile, slot), sign * std::popcount(alike));
            left &= ~alike;
        }
    };
    addAll(sets, 1);
    addAll(part.sets, -1);
    part.sets = sets;
}

} // namespace farfield::detail
