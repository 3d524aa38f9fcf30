#pragma once

#include "farfield/editing/properties.h"

namespace farfield {

struct PickerOption {
    /// The last part of its flag's id.
    std::string key;
    std::string label;
    bool chosen = false;
    std::function<Status(bool chosen)> set;
};

/// Makes the property a group with a flag for each option. Of a long list, only the chosen ones get a flag, and the
/// others are in a choice whose id ends in "/+".
void offerOptions(Property& property, const std::vector<PickerOption>& options);

/// An option for each candidate, and for each name in the list that is none, so that it can be taken out.
std::vector<PickerOption> optionsFor(std::vector<std::string>& list, std::vector<std::string> candidates);

} // namespace farfield
