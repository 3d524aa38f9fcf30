#pragma once

#include "explainer.h"

// What switches, triggers, `after` and a hard budget have to do with a cell. Each gives an empty string if nothing.
namespace farfield {

/// Why a grouping is off, as in "its grouping is off: the switch village is whole, and it needs ruined".
std::string whyOff(const PreviewSnapshot& snapshot, int grouping);
/// Sentences on what a degraded cell was granted, and what it gave way to.
std::string whyDegraded(const ExplainedSnapshot& state, const DegradedView& cell);
/// A sentence, after a space, that names the other groupings that are degraded in the same place.
std::string othersDegraded(const PreviewSnapshot& snapshot, const BlockAddress& block);
/// A sentence, after a space, for each trigger that loads a region of the block or changes a player's blueprint.
std::string triggersAt(const ExplainedSnapshot& state, const BlockAddress& block);
/// For whom a set is preloaded, as in " for region cellar, by the trigger inn-door".
std::string whoPreloads(const PreviewSnapshot& snapshot, const UnusedSet& set);
/// What holds back a set that has loaded, as in "waits for 1 set of collision, which must be shown first".
std::string waitByRule(const PreviewSnapshot& snapshot, const CellView& view);

} // namespace farfield
