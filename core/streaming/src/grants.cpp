#include "grants.h"

#include "demand.h"

namespace farfield::detail {
namespace {

/// What a tile's claims counted for when it was last resolved.
Wanted lastGrant(const CellTable& cells, const Tile& tile) {
    const Wanted& resolved = cells.hasSpans() ? tile.asked : tile.wanted;
    return tile.extras != nullptr ? tile.extras->granted.value_or(resolved) : resolved;
}

/// A finer claim that has given way can also leave a block with a better LOD than its own users ask for.
Mask cellsWithLess(const TrialLayout::Part& part) {
    Mask worse = 0;
    for (std::size_t index = 0; index < part.asked.lodBits.size(); ++index) {
        const Mask differs = part.granted.lodBits[index] ^ part.asked.lodBits[index];
        worse = (worse & ~differs) | (part.granted.lodBits[index] & differs);
    }
    return part.asked.cells & (worse | ~part.granted.cells);
}

} // namespace

// Sharing out visits every claim, so moves alone cause it only now and then: four times a second, or in a crowd once.
bool Grants::update(Time now) {
    bool changed = std::exchange(state_.grantsStale, false);
    bool moved = std::exchange(state_.anchorMoved, false);
    for (const auto& grouping : state_.groupings) {
        changed = grouping->cells.takeChanges() || changed;
        moved = grouping->cells.takeMoves() || moved;
    }
    if (!changed && !moved && !(behind_ && now >= notBefore_)) {
        return false;
    }
    if (!changed && degradedCount_ == 0 && requests_.empty() && stillFits()) {
        return true;
    }
    if (!changed && !requests_.empty() && now < notBefore_ && !groundWaits()) {
        keepGrants();
        behind_ = true;
        return false;
    }
    shareOut();
    using namespace std::chrono_literals;
    notBefore_ = now + std::min<Time>(250ms + 25us * std::ssize(requests_), 1s);
    behind_ = false;
    return true;
}

/// Adds what is newly asked for to the last sum, and takes nothing off.
bool Grants::stillFits() {
    for (int grouping = 0; state_.hasGrouping(grouping); ++grouping) {
        const CellTable& cells = state_[grouping].cells;
        if (cells.hasSpans() && !cells.touched().empty()) {
            return false;
        }
        for (const Index index : cells.touched()) {
            const Tile& tile = cells[index];
            const Wanted asked = Demand(tile.claims).best(cells.hasUsers() ? tile.content : 0);
            forEachSlot(asked.cells & (asked.cellsWithAnotherLod(tile.wanted) | tile.fallback),
                        [&](int slot) { layout_.sum().add(sizes_.of(grouping, asked.lod(slot), tile, slot), 1); });
        }
    }
    return layout_.total() <= budget_;
}

/// True if a player's ground or a load box has less than it asks for.
bool Grants::groundWaits() const {
    return std::ranges::any_of(state_.groupings, [](const auto& grouping) {
        const CellTable& cells = grouping->cells;
        return cells.hasUsers() && std::ranges::any_of(cells.touched(), [&cells](Index index) {
                   const Wanted asked = Demand(cells[index].claims).best(cells[index].content);
                   return (asked.urgent & asked.cells & asked.cellsWithAnotherLod(lastGrant(cells, cells[index]))) != 0;
               });
    });
}

/// Until the budget is shared out again, changed claims count for what their cells had.
void Grants::keepGrants() {
    for (const auto& grouping : state_.groupings) {
        CellTable& cells = grouping->cells;
        for (const Index index : cells.touched()) {
            Wanted last = lastGrant(cells, cells[index]);
            if (!cells.hasSpans()) { // a block can stand for the claims inside it
                last.remove(~Demand(cells[index].claims).best(cells[index].content).cells);
            }
            cells[index].makeExtras().granted = last;
            cells.degraded = true;
        }
    }
}

void Grants::listPlainSizes() {
    plainSizes_.resize(state_.groupings.size());
    for (int grouping = 0; state_.hasGrouping(grouping); ++grouping) {
        std::vector<Bytes>& sizes = plainSizes_[grouping];
        sizes.assign(1, 0);
        for (int lod = 1; state_[grouping].hasLod(lod); ++lod) {
            if (!sizes_.isUniform(grouping, lod) || state_[grouping].catalog.sharesAssets()) {
                sizes.clear();
                break;
            }
            sizes.push_back(sizes_.of(grouping, lod, {}).bytes);
        }
    }
}

void Grants::shareOut() {
    budget_ = state_.hasHardBudget() ? state_.memoryBudget() : UINT64_MAX;
    sizes_.trim(layout_.parts().size() * tileCells);
    layout_.reset();
    requests_.clear();
    order_.clear();
    if (layout_.total() > budget_) {
        listPlainSizes();
        for (Index part = 0; part < layout_.parts().size(); ++part) {
            listRequests(part);
        }
        sortByNeed(order_);
        degradeUntilItFits();
        // Less needed claims may have given way in vain, to one that is too large in any case.
        for (const QueueEntry& entry : order_) {
            giveBack(requests_[entry.set]);
        }
    }
    publish();
}

/// A claim at a worse LOD than its cell's best matters only if it is needed more.
void Grants::listRequests(Index index) {
    const TrialLayout::Part& part = layout_[index];
    const std::size_t first = requests_.size();
    const auto lodCount = static_cast<std::uint8_t>(state_[part.grouping].pools.size());
    const TileEdges edges(state_[part.grouping], *part.tile);
    Needs needs;
    Needs neediest;
    Mask listed = 0;
    Mask shared = state_[part.grouping].cells.hasSpans() ? ~Mask{0} : 0;
    Demand(part.tile->claims).forEachLod([&](int lod, Mask claimed) {
        measure(part, edges, lod, claimed & part.asked.cells, needs);
        forEachSlot(claimed & part.asked.cells, [&](int slot) {
            if ((listed & bit(slot)) == 0 || needs[slot] < neediest[slot]) {
                shared |= listed & bit(slot);
                listed |= bit(slot);
                neediest[slot] = needs[slot];
                const auto number = static_cast<Index>(requests_.size());
                order_.push_back({needs[slot], number, number});
                const auto level = static_cast<std::uint8_t>(lod);
                requests_.push_back({index, static_cast<std::uint8_t>(slot), level, level, lodCount});
            }
        });
    });
    for (Request& request : std::span(requests_).subspan(first)) {
        request.alone = (shared & bit(request.slot)) == 0;
        if (!request.alone) {
            layout_.count({index, request.slot}, request.asked);
        } else if (!plainSizes_[part.grouping].empty()) {
            request.sizes = plainSizes_[part.grouping].data();
        }
    }
}

/// As the load order does, but from the players' anchors, and for one LOD's claims.
void Grants::measure(const TrialLayout::Part& part, const TileEdges& edges, int lod, Mask cells, Needs& needs) const {
    const GroupingState& grouping = state_[part.grouping];
    const Tile& tile = *part.tile;
    std::array<int, tileCells> priorities;
    std::array<Nearness, tileCells> nearest;
    priorities.fill(-limits::priority);
    nearest.fill(nearnessOf(INFINITY, false, false));
    for (const Claim& claim : tile.claims) {
        const Mask claimed = claim.level() == lod ? claim.cells & cells : 0;
        const int priority = claim.priority();
        if (claimed == 0 || claim.kind() != OwnerKind::player) {
            forEachSlot(claimed, [&](int slot) { priorities[slot] = std::max(priorities[slot], priority); });
            continue;
        }
        const Cone* cone = state_.hasFallbacksOrViews ? players_.cone(claim.owner(), part.grouping) : nullptr;
        const TileEdges::Gaps gaps = edges.gapsTo(players_.anchor(claim.owner()));
        forEachSlot(claimed, [&](int slot) {
            const bool seen =
                cone == nullptr || cone->touches(grouping.grid.bounds(grouping.cells.cellsOf(tile, slot)));
            nearest[slot] = std::min(nearest[slot], nearnessOf(gaps.squaredDistance(slot), false, seen));
            priorities[slot] = std::max(priorities[slot], priority);
        });
    }
    forEachSlot(cells, [&](int slot) {
        needs[slot] = needOf((part.asked.urgent & bit(slot)) != 0,
                             sumOfPriorities(priorities[slot], grouping.definition.priority), nearest[slot]);
    });
}

void Grants::grant(Request& request, int lod) {
    const int before = std::exchange(request.granted, static_cast<std::uint8_t>(lod));
    if (request.sizes != nullptr) {
        layout_.sum().exchange(request.sizes[before], request.sizes[lod]);
        return;
    }
    if (!request.alone) {
        layout_.move({request.part, request.slot}, before, lod);
        return;
    }
    const TrialLayout::Part& part = layout_[request.part];
    if (lod != 0) {
        layout_.sum().add(sizes_.of(part.grouping, lod, *part.tile, request.slot), 1);
    }
    if (before != 0) {
        layout_.sum().add(sizes_.of(part.grouping, before, *part.tile, request.slot), -1);
    }
}

/// All claims of a lower urgency or priority go before any of a higher one gives way. Among equals, each gives way by
/// one LOD from far to near, and then again, so that detail thins out before it ends.
void Grants::degradeUntilItFits() {
    for (auto end = order_.end(); end != order_.begin() && layout_.total() > budget_;) {
        const auto begin = std::ranges::lower_bound(order_.begin(), end, rankOf(end[-1].need), {},
                                                    [](const QueueEntry& entry) { return rankOf(entry.need); });
        for (bool anyLeft = true; anyLeft && layout_.total() > budget_;) {
            anyLeft = false;
            for (auto entry = end; entry != begin && layout_.total() > budget_;) {
                if (Request& request = requests_[(--entry)->set]; request.granted != 0) {
                    giveWay(request);
                    anyLeft = true;
                }
            }
        }
        end = begin;
    }
}

void Grants::giveWay(Request& request) {
    const Bytes before = layout_.total();
    const auto spanOf = [&](int lod) { return state_[layout_[request.part].grouping].catalog.span(lod); };
    const int had = request.granted;
    for (int lod = request.granted + 1; lod <= request.lodCount; ++lod) {
        grant(request, lod);
        // A larger block saves its bytes only once the last claim inside it has given way.
        if (layout_.total() < before || (layout_.total() == before && spanOf(lod) > spanOf(had))) {
            return;
        }
    }
    grant(request, 0);
}

/// Gives a degraded claim the best LOD that fits what is left.
void Grants::giveBack(Request& request) {
    const int had = request.granted;
    if (had == request.asked) {
        return;
    }
    if (request.sizes != nullptr) { // most stay as they are, which is quickly seen
        const Bytes room = budget_ - layout_.total() + request.sizes[had];
        for (int lod = request.asked; lod != had && lod <= request.lodCount; ++lod) {
            if (request.sizes[lod] <= room) {
                grant(request, lod);
                break;
            }
        }
        return;
    }
    for (int lod = request.asked; lod != had && lod <= request.lodCount; ++lod) {
        grant(request, lod);
        if (layout_.total() <= budget_) {
            return;
        }
    }
    grant(request, had);
}

void Grants::publish() {
    const std::span<TrialLayout::Part> parts = layout_.parts();
    degradedCount_ = 0;
    for (const auto& grouping : state_.groupings) {
        grouping->cells.degraded = false;
    }
    for (auto request = requests_.begin(); request != requests_.end();) {
        const Index part = request->part;
        std::array<Mask, limits::lods + 1> alone{};
        for (; request != requests_.end() && request->part == part; ++request) {
            if (request->alone && request->granted != request->asked) {
                alone[request->granted] |= bit(request->slot);
            }
        }
        for (int lod = 0; lod <= request[-1].lodCount; ++lod) {
            parts[part].granted.set(alone[lod], lod);
        }
        degradedCount_ += std::popcount(cellsWithLess(parts[part]));
    }
    const bool claimsGaveWay = degradedCount_ > 0;
    for (const TrialLayout::Part& part : parts) {
        CellTable& cells = state_[part.grouping].cells;
        Tile& tile = cells[part.index];
        const bool differs = part.granted.cellsWithAnotherLod(part.asked) != 0;
        if (!differs && tile.extras == nullptr) {
            continue;
        }
        cells.degraded = cells.degraded || differs;
        const std::optional<Wanted> before =
            std::exchange(tile.makeExtras().granted, differs ? std::optional(part.granted) : std::nullopt);
        if (before.value_or(part.asked).cellsWithAnotherLod(part.granted) != 0 || (before && !differs)) {
            tile.claimsChanged = true;
            cells.touch(part.index);
        }
        grantPreloads(part, claimsGaveWay);
    }
}

void Grants::grantPreloads(const TrialLayout::Part& part, bool refuseAll) {
    CellTable& cells = state_[part.grouping].cells;
    TileExtras& extras = *cells[part.index].extras;
    extras.refusedPreloads = {};
    if (extras.preloads.empty()) {
        return;
    }
    LodMasks counted;
    const Wanted& wanted = cells.hasSpans() ? part.sets : part.granted;
    for (const TileExtras::Preload& preload : extras.preloads) {
        const Mask asked = preload.cells & part.tile->content & ~counted[preload.lod] & ~wanted.cellsAt(preload.lod);
        counted[preload.lod] |= asked;
        forEachSlot(asked, [&](int slot) {
            const SetSizes::Size& size = sizes_.of(part.grouping, preload.lod, *part.tile, slot);
            layout_.sum().add(size, 1);
            if (refuseAll || layout_.total() > budget_) {
                layout_.sum().add(size, -1);
                extras.refusedPreloads[preload.lod] |= bit(slot);
                ++degradedCount_;
            }
        });
    }
    cells.refreshPreloads(part.index);
}

bool Grants::isDegraded(const Request& request) const {
    const TrialLayout::Part& part = layout_[request.part];
    return request.asked == part.asked.lod(request.slot) && (cellsWithLess(part) & bit(request.slot)) != 0;
}

std::optional<DegradedCell> Grants::degradedCell(const Request& request) const {
    if (!isDegraded(request)) {
        return std::nullopt;
    }
    const TrialLayout::Part& part = layout_[request.part];
    const GroupingState& grouping = state_[part.grouping];
    const CellBlock cells = grouping.cells.cellsOf(*part.tile, request.slot);
    const int own = part.granted.lod(request.slot);
    return DegradedCell{part.grouping,   cells.min,
                        part.tile->span, grouping.grid.bounds(cells),
                        request.asked,   own != 0 ? own : request.granted};
}

std::vector<DegradedCell> Grants::degradedCells() const {
    std::vector<DegradedCell> result;
    for (const Request& request : requests_) {
        if (const std::optional<DegradedCell> cell = degradedCell(request)) {
            result.push_back(*cell);
        }
    }
    return result;
}

std::vector<BudgetShare> Grants::gaveWayTo(int grouping, const EndlessCell& cell) {
    const auto degraded = std::ranges::find_if(order_, [&](const QueueEntry& entry) {
        const std::optional<DegradedCell> found = degradedCell(requests_[entry.set]);
        return found && found->grouping == grouping && found->cell == lowestCell(cell, found->span);
    });
    if (degraded == order_.end()) {
        return {};
    }
    std::vector<BudgetShare> shares(state_.groupings.size());
    SizeSum sum(sizes_);
    for (const QueueEntry& entry : std::span(order_.begin(), degraded)) {
        const Request& request = requests_[entry.set];
        const TrialLayout::Part& part = layout_[request.part];
        if (request.granted != 0 && (request.alone ? part.granted : part.sets).lod(request.slot) == request.granted) {
            const Bytes before = sum.total();
            sum.add(sizes_.of(part.grouping, request.granted, *part.tile, request.slot), 1);
            BudgetShare& share = shares[part.grouping];
            share = {part.grouping, share.cells + 1, share.bytes + sum.total() - before};
        }
    }
    std::erase_if(shares, [](const BudgetShare& share) { return share.cells == 0; });
    std::ranges::stable_sort(shares, std::greater<>(), &BudgetShare::bytes);
    return shares;
}

} // namespace farfield::detail
