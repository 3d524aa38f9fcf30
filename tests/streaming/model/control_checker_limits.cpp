// The limits for each update: attaches, releases and main-thread time.
#include "streaming/model/control_checker.h"

namespace farfield::model {
namespace {

/// One update's attaches and detaches.
struct FrameWork {
    std::int64_t attaches = 0;
    /// By the largest block of each. An attach that replaces nothing is a swap too.
    std::set<CellKey> swaps;
    Time swapTime{0};
    /// Detaches without a successor.
    std::int64_t releases = 0;
    Time releaseTime{0};
};

FrameWork workOf(const std::vector<Ledger::Step>& steps) {
    FrameWork work;
    for (const auto& [event, set] : steps) {
        if (event.kind == EventKind::attach) {
            CellKey largest = set.block;
            for (const Ledger::Step& other : steps) {
                if (other.event.kind == EventKind::detach && other.set.block.span > largest.span &&
                    overlap(other.set.block, largest)) {
                    largest = other.set.block;
                }
            }
            ++work.attaches;
            work.swaps.insert(largest);
            work.swapTime += set.spec.attachTime;
        } else if (event.kind == EventKind::detach) {
            const bool replaced = std::ranges::any_of(steps, [&block = set.block](const Ledger::Step& other) {
                return other.event.kind == EventKind::attach && overlap(other.set.block, block);
            });
            work.releases += replaced ? 0 : 1;
            (replaced ? work.swapTime : work.releaseTime) += set.spec.detachTime;
        }
    }
    return work;
}

} // namespace

bool ControlChecker::swapsGroupings(const Steps& steps) const {
    return !totals_.switching && !model_.world().switches.empty() &&
           std::ranges::any_of(steps, [this](const Ledger::Step& step) { return !steady(step.event.grouping); });
}

void ControlChecker::checkLimits(const Update& update, const Steps& steps) const {
    const FrameWork work = workOf(steps);
    const bool timesAreKnown = std::ranges::none_of(steps, [](const Ledger::Step& step) { return step.set.old; });
    require(!timesAreKnown || update.frameTime == work.swapTime + work.releaseTime,
            "an update's frame time is the sum of its attaches and detaches");

    // A switch is one swap, and the sets of a changed block go at once.
    if (redefined_ || swapsGroupings(steps)) {
        return;
    }
    const Budget& budget = model_.world().budget;
    require(work.attaches <= budget.attaches.value_or(INT32_MAX) || work.swaps.size() == 1,
            "only a swap exceeds the attach budget, as the one attach of its update");
    if (model_.tight()) {
        return; // the hard budget wins
    }
    require(work.releases <= budget.releases.value_or(INT32_MAX), "releases keep to their budget");
    const Time limit = budget.frameTime.value_or(Time::max());
    const bool oneSwap = work.swaps.size() <= 1;
    const bool oneRelease = work.releases <= 1;
    require(!timesAreKnown || update.frameTime <= limit || (oneSwap && (oneRelease || work.releaseTime <= limit)) ||
                (oneRelease && work.swapTime <= limit),
            "only the one release and the one swap that every update may have exceed the frame time");
}

void ControlChecker::checkWorkIsDone(const Steps& steps) const {
    const auto has = [&steps](EventKind kind) {
        return std::ranges::any_of(steps, [kind](const Ledger::Step& step) { return step.event.kind == kind; });
    };
    const Budget& budget = model_.world().budget;
    require(totals_.releasing == 0 || budget.releases || budget.frameTime, "only a limit holds a release back");
    require(totals_.releasing == 0 || has(EventKind::detach), "every update has one of the waiting releases");
    // A set that is reused after the last release comes too late.
    if (has(EventKind::attach) || has(EventKind::reuse) || model_.tight() || swapsGroupings(steps)) {
        return;
    }
    for (const auto& [block, cell] : cells_) {
        if (groupingOf(block).fallback && wantedIn(cellsBefore_, block) != cell.wantedLod) {
            continue; // so does a preloaded one that follows a failed fallback
        }
        if (cell.progress == Progress::ready && steady(block.grouping) && groupingOf(block).after.empty()) {
            const std::vector<CellKey> shown = ledger_.shownOver(block);
            require(shown.size() == 1 && shown[0].span > block.span,
                    "every update has one of the waiting attaches, but for those of an unfinished split", block);
        }
    }
}

} // namespace farfield::model
