#include "explainer.h"

#include "farfield/preview/labels.h"
#include "farfield/world/tables.h"
#include "farfield/world/text.h"
#include "rule_explainer.h"
#include "set_explainer.h"
#include "user_names.h"

#include <fmt/format.h>

namespace farfield {
namespace {

class CellExplainer {
public:
    CellExplainer(const ExplainedSnapshot& state, const CellAddress& address, int span)
        : state_(state),
          snapshot_(state.snapshot),
          address_(address),
          grouping_(snapshot_.scene->world->groupings[address.grouping]),
          grid_(snapshot_.scene->grids[address.grouping]),
          // A block that is cut short does not reach the cells beyond the end.
          block_(snapshot_.states->blockAt(address, isInGrid() ? span : 1)),
          followsCell_(span == 0),
          cells_(block_.cells(grid_)),
          view_(snapshot_.states->find(address, block_.span)) {}

    Explanation explain() const {
        Explanation result{grouping_.name + ", " + cellsLabel(cells_),
                           (state_.isPast ? "At " + secondsLabel(snapshot_.time) + ": " : "") + state() +
                               othersDegraded(snapshot_, block_) + triggersAt(state_, block_) + unusedSets(),
                           facts()};
        const UserNames users(state_, block_);
        for (int lod = 1; lod <= std::ssize(grouping_.lods); ++lod) {
            if (const std::string names = users.at(lod, SIZE_MAX); !names.empty()) {
                result.users.emplace_back(text::join("LOD ", lod), names);
            }
        }
        const std::deque<Journal::Entry>& entries = state_.run.journal().entries();
        for (auto entry = entries.rbegin(); entry != entries.rend() && result.history.size() < 12; ++entry) {
            if (concerns(entry->block()) && (!state_.isPast || entry->time <= snapshot_.time)) {
                result.history.emplace_back(secondsLabel(entry->time),
                                            (entry->lod != 0 ? text::join("LOD ", entry->lod, " ") : "") +
                                                entry->description());
            }
        }
        return result;
    }

private:
    bool isInGrid() const { return !grid_.clip({address_.cell, address_.cell}).empty(); }

    /// Whether a block's sets and events belong in the explanation.
    bool concerns(const BlockAddress& other) const {
        return followsCell_ && isInGrid() ? other.contains(address_) : other == block_;
    }

    /// The degraded block around the cell, or else one that is inside the block.
    const DegradedView* findDegraded() const {
        const DegradedView* around = isInGrid() ? snapshot_.states->findDegraded(address_) : nullptr;
        if (around != nullptr && concerns(around->block())) {
            return around;
        }
        const std::vector<DegradedView>& all = snapshot_.states->degraded;
        const auto inside = std::ranges::find_if(
            all, [this](const DegradedView& each) { return each.span < block_.span && block_.contains(each.address); });
        return inside != all.end() ? &*inside : nullptr;
    }

    std::string state() const {
        const std::string off = whyOff(snapshot_, address_.grouping);
        if (view_ != nullptr && view_->shownLod != 0 && !off.empty()) {
            return text::join("LOD ", view_->shownLod, ", though ", off, ". It stays until ",
                              snapshot_.statistics.switching ? "what the switch brings in has loaded."
                                                             : "its turn comes to be released.");
        }
        if (const DegradedView* degraded = findDegraded()) {
            return whyDegraded(state_, *degraded) + (view_ != nullptr ? whatIsLate(state_, *view_) : "");
        }
        if (view_ != nullptr && off.empty()) {
            return whyShownOrLate(state_, *view_, followsCell_ ? std::optional(address_) : std::nullopt);
        }
        if (!isInGrid()) {
            return "Absent, because it lies beyond the end of the grid.";
        }
        if (!block_.hasContent(grid_)) {
            if (block_.span > 1) {
                return "Absent, because none of its cells has content.";
            }
            return grid_.isDisabled(grid_.gridCell(address_.cell))
                       ? "Absent, because its grid cell is disabled: it has no content to load."
                       : "Absent, because the grouping has no object in it.";
        }
        if (!off.empty()) {
            return "Absent, because " + off + ".";
        }
        const std::vector<const CellView*> others = snapshot_.states->overlapping(address_.grouping, cells_);
        if (others.empty()) {
            return "Absent, because no player, region or keep-alive asks for it.";
        }
        return others.front()->span > block_.span
                   ? text::join("Not shown by itself: it is part of the block at ",
                                cellsLabel(others.front()->block().cells(grid_)), ".")
                   : text::join("Not shown as a whole: it has ", others.size(),
                                others.size() == 1 ? " finer set" : " finer sets", " in its place.");
    }

    /// Pools are keyed by grid cell, so a pooled set from another repeat belongs to the cell too.
    bool belongsToCell(const UnusedSet& set) const {
        BlockAddress block = set.block();
        const bool isPooled = set.kind == UnusedSet::Kind::pooled || set.kind == UnusedSet::Kind::marked;
        if (isPooled && set.address.grouping == address_.grouping && isInGrid()) {
            const EndlessCell home = firstPlaceOf(grid_.gridCell(set.address.cell));
            block.address.cell = CellBlock{home, home}.movedBy(grid_.repeatOffset(address_.cell)).min;
        }
        return concerns(block);
    }

    std::string unusedSets() const {
        std::string result;
        for (const UnusedSet& set : snapshot_.states->unusedSets) {
            if (!belongsToCell(set)) {
                continue;
            }
            const std::string owner =
                set.span == block_.span
                    ? text::join(" Its LOD ", set.lod, " set")
                    : text::join(" The LOD ", set.lod, " set ", set.span > block_.span ? "around it" : "here");
            if (set.kind == UnusedSet::Kind::cancelled) {
                result += text::join(" A load of LOD ", set.lod, " was cancelled, and keeps its slot until it ends.");
            } else if (set.kind == UnusedSet::Kind::marked) {
                const std::optional<Time> sweep =
                    state_.isPast ? std::nullopt : state_.run.engine().nextSweep(address_.grouping, set.lod);
                result +=
                    text::join(owner, " is pooled but out of every tracked player's reach, so the next sweep frees it",
                               sweep ? ", in " + secondsLabel(std::max(*sweep - state_.now, Time{0})) : "", ".");
            } else if (set.kind == UnusedSet::Kind::preloaded) {
                result += text::join(owner, " is preloaded", whoPreloads(snapshot_, set),
                                     ": it is in memory, and would be shown without a load.");
            } else {
                result += owner + " is pooled, and would come back without a load.";
            }
        }
        return result;
    }

    std::string extents() const {
        const Bounds bounds = grid_.bounds(cells_);
        const auto toMillimetre = [](double metres) { return std::round(metres * 1000) / 1000; };
        std::vector<std::string> lines;
        for (const int dimension : {1, 2, 0}) {
            if (const int axis = grid_.component(dimension); dimension < grid_.dimensions()) {
                lines.push_back(text::join(std::string_view("xyz").substr(axis, 1), " ", toMillimetre(bounds.min[axis]),
                                           " to ", toMillimetre(bounds.max[axis]), " m"));
            }
        }
        return fmt::to_string(fmt::join(lines, "\n"));
    }

    /// What is shown along one side, as in "LOD 2" or "2 of LOD 1, 1 of LOD 2". Empty if nothing is.
    std::string shownAlong(Side side) const {
        const int dimension = std::array{1, 0, 2}[static_cast<std::size_t>(side) / 2];
        const bool upper = static_cast<int>(side) % 2 == 1;
        CellBlock strip = cells_;
        strip.min[dimension] = strip.max[dimension] = beside(upper ? cells_.max : cells_.min, side)[dimension];
        std::map<int, int> counts;
        for (const CellView* other : snapshot_.states->overlapping(address_.grouping, grid_.clip(strip))) {
            if (other->shownLod != 0) {
                ++counts[other->shownLod];
            }
        }
        std::vector<std::string> parts;
        parts.reserve(counts.size());
        for (const auto& [lod, count] : counts) {
            parts.push_back(text::join(counts.size() > 1 || count > 1 ? text::join(count, " of ") : "", "LOD ", lod));
        }
        return fmt::to_string(fmt::join(parts, ", "));
    }

    std::string neighbours() const {
        constexpr std::array sideNames{"west", "east", "south", "north", "bottom", "top"};
        std::vector<std::string> lines;
        for (const Side side : allSides) {
            if (const std::string shown = shownAlong(side); !shown.empty()) {
                lines.push_back(text::join(sideNames[static_cast<std::size_t>(side)], " ", shown));
            }
        }
        return lines.empty() ? "none shown" : fmt::to_string(fmt::join(lines, "\n"));
    }

    Explanation::Facts indices() const {
        if (block_.span == 1) {
            Explanation::Facts facts{{"Endless cell", text::cell(address_.cell)}};
            if (isInGrid()) {
                facts.emplace_back("Grid cell", text::cell(firstPlaceOf(grid_.gridCell(address_.cell))));
            }
            return facts;
        }
        const bool isWhole = cells_.cellCount() == std::pow(block_.span, grid_.dimensions());
        Explanation::Facts facts{
            {"Block", spanLabel(grid_, block_.span) + (isWhole ? "" : ", cut short by the grid's end")}};
        if (grid_.isRepeat(cells_.min)) {
            facts.emplace_back("Grid cells", blockLabel(grid_, firstPlaceOf(grid_.gridCell(cells_.min)), block_.span));
        }
        if (followsCell_) {
            facts.emplace_back("Chosen cell", text::cell(address_.cell) +
                                                  (grid_.hasContent(address_.cell) ? "" : ", which has no content"));
        }
        return facts;
    }

    Explanation::Facts facts() const {
        Explanation::Facts facts = indices();
        facts.emplace_back("Bounds", extents());
        facts.emplace_back("Neighbours", neighbours());
        if (view_ != nullptr && view_->shownLod != 0) {
            const std::optional<WorldCell> live =
                state_.isPast ? std::nullopt : state_.run.engine().cell(address_.grouping, address_.cell);
            facts.emplace_back("Chunks", (live ? text::join(live->chunks, ", ") : "") + text::bytes(view_->bytes));
        }
        if (block_.hasContent(grid_)) {
            addContent(facts);
        }
        if (view_ != nullptr && state_.isPast) {
            facts.emplace_back("Users", std::to_string(view_->users));
        }
        return facts;
    }

    /// Adds the objects and assets of the set that is shown, or else of the one that would be.
    void addContent(Explanation::Facts& facts) const {
        const auto fits = [this](int lod) { // the set of a deleted or changed LOD stays until its successor is ready
            return lod != 0 && lod <= std::ssize(grouping_.lods) && grouping_.span(lod) == block_.span;
        };
        int lod = block_.bestLod(grouping_);
        if (view_ != nullptr) {
            lod = fits(view_->shownLod) ? view_->shownLod : std::max<int>(view_->wantedLod, lod);
        } else if (const DegradedView* refused = findDegraded(); refused != nullptr && fits(refused->askedLod)) {
            lod = refused->askedLod;
        }
        if (!fits(lod)) {
            return;
        }
        const GridCell content = grid_.gridCell(address_.cell);
        if (grid_.objects() != nullptr) {
            facts.emplace_back("Objects", text::join(grid_.objects()->count(lod, content), " at LOD ", lod));
        }
        const SetCatalog sets(*snapshot_.scene->world, grouping_, grid_);
        if (const std::vector<int> assets = sets.assetsOf(lod, content); !assets.empty()) {
            Bytes bytes = 0;
            for (const int asset : assets) {
                bytes += sets.assets()->bytes(asset);
            }
            facts.emplace_back("Assets", text::join(assets.size(), ", ", text::bytes(bytes),
                                                    sets.sharesAssets() ? ", shared" : ", its own copies"));
        }
    }

    const ExplainedSnapshot& state_;
    const PreviewSnapshot& snapshot_;
    CellAddress address_;
    const Grouping& grouping_;
    const Grid& grid_;
    BlockAddress block_;
    /// True if a cell was chosen, so that all the blocks around it matter.
    bool followsCell_;
    CellBlock cells_;
    const CellView* view_;
};

} // namespace

Explanation explainCell(const ExplainedSnapshot& state, const CellAddress& address, int span) {
    return address.grouping < std::ssize(state.snapshot.scene->grids) ? CellExplainer(state, address, span).explain()
                                                                      : Explanation{};
}

} // namespace farfield
