#include "analysis_notes.h"

#include "farfield/world/text.h"
#include "memory_bound.h"

namespace farfield {
namespace {

/// The names of the items that match, as in "'a', 'b', 'c' and 4 more". Empty if none does.
template <class Item>
std::string namesWhere(const std::vector<Item>& items, const auto& matches) {
    constexpr int mostNamed = 3;
    std::string names;
    int count = 0;
    for (const Item& item : items) {
        if (matches(item) && ++count <= mostNamed) {
            names += (count > 1 ? ", " : "") + text::quote(item.name);
        }
    }
    return count > mostNamed ? text::join(names, " and ", count - mostNamed, " more") : names;
}

} // namespace

std::vector<std::string> notesOn(const AnalysisInput& input, bool withSpeeds) {
    const World& world = input.world;
    std::vector<std::string> notes;
    const auto noteOn = [&notes](const std::string& names, const char* before, const char* after) {
        if (!names.empty()) {
            notes.push_back(before + names + after);
        }
    };
    if (world.budget.hard) {
        notes.emplace_back("The budget is hard, so memory never exceeds it. A place that is over it is degraded.");
    }
    noteOn(namesWhere(world.triggers, [&input](const Trigger& trigger) { return actsOn(trigger, input.player); }),
           "The map counts triggers (", ") inside their boxes, and a preloaded region as a loaded one.");
    if (!world.budget.hard && releasesCanLag(input)) {
        notes.emplace_back(
            "Releases can fall behind 'releases' or 'frame_time', so the upper bound is the whole world.");
    }
    noteOn(namesWhere(world.groupings, [](const Grouping& grouping) { return !grouping.when.empty(); }),
           "Memory counts all groupings that switches turn on and off (", ") as on, as they are during a swap.");
    if (withSpeeds) {
        noteOn(namesWhere(world.groupings, [](const Grouping& grouping) { return grouping.fallback; }),
               "The stand-ins of 'fallback' (", ") are coarse time as a run starts, so that speed can be 0.");
        noteOn(namesWhere(world.switches, [](const Switch&) { return true; }),
               "Speeds and waits hold only for the start values of the switches (", ").");
    }
    if (std::ranges::any_of(input.streamed,
                            [](const GroupingInput* each) { return each->blueprint->view.has_value(); })) {
        notes.emplace_back("Memory counts a view cone as the full pattern all round.");
    }
    return notes;
}

} // namespace farfield
