#include "switch_swap.h"

#include <algorithm>
#include <span>
#include <utility>

namespace farfield {
namespace {

std::span<const CellView> cellsOfGrouping(const PreviewSnapshot& snapshot, int grouping) {
    const auto groupingOf = [](const CellView& cell) { return cell.address.grouping; };
    const auto range = std::ranges::equal_range(snapshot.states->cells, grouping, {}, groupingOf);
    return {range.begin(), range.end()};
}

bool showsGrouping(const PreviewSnapshot& snapshot, int grouping) {
    return std::ranges::any_of(cellsOfGrouping(snapshot, grouping),
                               [](const CellView& cell) { return cell.shownLod != 0; });
}

} // namespace

void SwitchSwap::follow(std::shared_ptr<const PreviewSnapshot> latest) {
    if (latest == latest_) {
        return;
    }
    latest_ = std::move(latest);
    const std::shared_ptr<const PreviewSnapshot> before = std::exchange(drawn_, latest_);
    const std::set<int> waited = std::exchange(waiting_, {});
    if (latest_ == nullptr || before == nullptr || latest_->scene != before->scene) {
        return;
    }
    const std::vector<Grouping>& groupings = latest_->scene->world->groupings;
    std::set<int> leaving;
    std::set<int> arriving;
    for (int grouping = 0; grouping < std::ssize(groupings); ++grouping) {
        if (groupings[grouping].when.empty()) {
            continue;
        }
        if (const bool wasSeen = !waited.contains(grouping) && showsGrouping(*before, grouping);
            wasSeen != showsGrouping(*latest_, grouping)) {
            (wasSeen ? leaving : arriving).insert(grouping);
        }
    }
    if (leaving.empty() || arriving.empty()) {
        return;
    }
    auto states = std::make_shared<CellStates>(*latest_->states);
    states->cells.clear();
    states->largestSpan = std::max(states->largestSpan, before->states->largestSpan);
    for (int grouping = 0; grouping < std::ssize(groupings); ++grouping) {
        const std::span<const CellView> cells =
            cellsOfGrouping(leaving.contains(grouping) ? *before : *latest_, grouping);
        states->cells.insert(states->cells.end(), cells.begin(), cells.end());
    }
    auto mixed = std::make_shared<PreviewSnapshot>(*latest_);
    mixed->states = std::move(states);
    drawn_ = std::move(mixed);
    waiting_ = std::move(arriving);
}

void SwitchSwap::finish() {
    drawn_ = latest_;
    waiting_.clear();
}

} // namespace farfield
