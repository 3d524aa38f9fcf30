#include "switches.h"

#include "farfield/world/name_index.h"
#include "farfield/world/text.h"
#include "references.h"

namespace farfield {
namespace {

/// Calls `visit` with each use of one value. It may change the value, or return true to drop that use.
template <class Visit>
void forEachUse(Design& design, const std::string& switchName, const std::string& value, Visit&& visit) {
    forEachReference(design, [&](const Reference& reference) {
        return reference.value != nullptr && reference.name == switchName && *reference.value == value &&
               visit(*reference.value);
    });
}

} // namespace

bool isOnAtStart(const World& world, const Grouping& grouping) {
    return std::ranges::all_of(grouping.when, [&world](const SwitchCondition& condition) {
        const Switch& named = world.switches[indexOf(world.switches, condition.name).value_or(0)];
        return std::ranges::count(condition.values, named.startValue()) > 0;
    });
}

std::string otherValue(const Switch& item) {
    for (const std::string& value : item.values) {
        if (value != item.startValue() || item.values.size() == 1) {
            return value;
        }
    }
    return {};
}

void addValue(Switch& edited) {
    std::string name;
    for (std::size_t number = edited.values.size() + 1; name.empty() || std::ranges::count(edited.values, name) > 0;
         ++number) {
        name = text::join("value-", number);
    }
    edited.values.push_back(std::move(name));
}

Status renameValue(Design& design, int switchIndex, int valueIndex, const std::string& name) {
    Switch& edited = design.world.switches[switchIndex];
    const std::string old = edited.values[valueIndex];
    if (name.empty()) {
        return Error{"a value needs a name"};
    }
    if (name != old && std::ranges::count(edited.values, name) > 0) {
        return Error{"the switch already has the value " + text::quote(name)};
    }
    edited.values[valueIndex] = name;
    if (std::ranges::count(edited.values, old) == 0) { // otherwise its uses belong to another value of that name
        edited.start = edited.start == old && !old.empty() ? name : edited.start;
        forEachUse(design, edited.name, old, [&name](std::string& value) {
            value = name;
            return false;
        });
    }
    return Done{};
}

Status removeValue(Design& design, int switchIndex, int valueIndex) {
    Switch& edited = design.world.switches[switchIndex];
    const std::string old = edited.values[valueIndex];
    if (edited.values.size() == 1) {
        return Error{"a switch needs at least one value"};
    }
    if (std::ranges::count(edited.values, old) == 1) {
        for (const Grouping& grouping : design.world.groupings) {
            if (std::ranges::count(grouping.when, SwitchCondition{edited.name, {old}}) > 0) {
                return Error{text::join("grouping ", text::quote(grouping.name), " is on only for ", text::quote(old),
                                        "; change its 'when' first")};
            }
        }
        edited.start = edited.start == old ? "" : edited.start;
        forEachUse(design, edited.name, old, [](const std::string&) { return true; });
    }
    edited.values.erase(edited.values.begin() + valueIndex);
    return Done{};
}

} // namespace farfield
